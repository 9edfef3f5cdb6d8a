//! The socket: lines out, and lines in with the time at which each arrived.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

/// The longest wait to connect or to write.
const PATIENCE: Duration = Duration::from_secs(10);
/// The rest of a longer line is dropped, so that it cannot pass for a line of its own.
const MAX_LINE: u64 = 64 << 10;
/// Lines read ahead of the client, after which the server has to wait.
const READ_AHEAD: usize = 256;

pub(super) struct Connection {
    stream: TcpStream,
    /// It closes when the connection ends.
    pub(super) lines: Receiver<(Instant, String)>,
}

impl Connection {
    /// Connects to `HOST:PORT`.
    pub(super) fn open(server: &str) -> io::Result<Self> {
        let nowhere = Err(io::Error::other("the name has no address"));
        let connect =
            |earlier: io::Result<TcpStream>, it| earlier.or_else(|_| TcpStream::connect_timeout(&it, PATIENCE));
        let stream = server.to_socket_addrs()?.fold(nowhere, connect)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let (input, (sink, lines)) = (stream.try_clone()?, crossbeam_channel::bounded(READ_AHEAD));
        std::thread::Builder::new().name("ggs".into()).spawn(move || read_lines(BufReader::new(input), &sink))?;
        Ok(Self { stream, lines })
    }

    pub(super) fn send(&mut self, line: &str) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // This ends the reader too. It fails only if the other end has gone first.
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Only a line feed ends a line, and other control characters are dropped. A last line that is cut short is dropped too.
pub(super) fn read_lines(mut input: impl BufRead, sink: &Sender<(Instant, String)>) -> io::Result<()> {
    loop {
        let mut bytes = Vec::new();
        input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)?;
        if !bytes.ends_with(b"\n") && input.skip_until(b'\n')? == 0 {
            return Ok(());
        }
        let line = String::from_utf8_lossy(&bytes).replace('\t', " ").replace(char::is_control, "");
        if sink.send((Instant::now(), line)).is_err() {
            return Ok(());
        }
    }
}
