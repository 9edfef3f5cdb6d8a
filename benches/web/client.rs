//! Runs `outflank serve` and speaks to it as the page does. The load benchmark and the server's tests share it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// No answer takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// A server on a free port of the loopback. Dropping it kills it without warning.
pub struct Server {
    pub process: Child,
    pub address: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {}\n{}", self.head, self.body))
    }
}

/// A game between two people, with Black's token and White's.
pub struct Seats {
    pub id: String,
    pub tokens: [Value; 2],
}

impl Server {
    pub fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::of(env!("CARGO_BIN_EXE_outflank"), data, arguments)
    }

    pub fn of(binary: &str, data: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(binary);
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).args(arguments);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { process, address: line.trim().split_once("http://").expect("the address is printed").1.to_owned() }
    }

    /// Sends `request`, such as `GET /`, with these header lines and, unless they have one, the right `Host`.
    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut head = format!("{request} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        let host = format!("Host: {}", self.address);
        let has_host = headers.iter().any(|header| header.starts_with("Host:"));
        head.extend(headers.iter().chain((!has_host).then_some(&&*host)).map(|header| format!("{header}\r\n")));
        let mut stream = std::net::TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        // A refusal that leaves the body unread may be followed by a reset.
        let outcome = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("no reply: {outcome:?}"));
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send(&format!("POST {path}"), &["Content-Type: application/json"], &body.to_string())
    }

    pub fn state(&self, id: &str) -> Value {
        self.send(&format!("GET /api/games/{id}"), &[], "").json()
    }

    pub fn pair(&self, clock: &Value) -> Seats {
        let created = self.post("/api/games", &json!({ "name": "First", "color": "black", "clock": clock }));
        assert_eq!(created.status, 201, "{}", created.body);
        let black = created.json();
        let id = black["id"].as_str().unwrap().to_owned();
        let white = self.post(&format!("/api/games/{id}/join"), &json!({ "name": "Second" })).json();
        Seats { id, tokens: [black["token"].clone(), white["token"].clone()] }
    }

    pub async fn socket(&self, path: &str) -> Result<Socket, Error> {
        let stream = TcpStream::connect(&self.address).await?;
        stream.set_nodelay(true)?;
        let (url, config) = (format!("ws://{}{path}", self.address), WebSocketConfig::default().read_buffer_size(4096));
        Ok(Socket(client_async_with_config(url, stream, Some(config)).await?.0))
    }

    /// A game's socket, read up to the first state.
    pub async fn watch(&self, id: &str) -> Socket {
        let mut socket = self.socket(&format!("/api/games/{id}/socket")).await.unwrap();
        assert_eq!(socket.receive().await.unwrap()["type"], "state");
        socket
    }

    pub async fn sit(&self, id: &str, token: &Value) -> Socket {
        let mut socket = self.watch(id).await;
        assert_eq!(socket.ask(json!({ "type": "sit", "token": token })).await.unwrap()["type"], "seat");
        socket
    }

    pub async fn sit_both(&self, seats: &Seats) -> [Socket; 2] {
        [self.sit(&seats.id, &seats.tokens[0]).await, self.sit(&seats.id, &seats.tokens[1]).await]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Its methods give `None` once the connection has ended.
pub struct Socket(pub WebSocketStream<TcpStream>);

impl Socket {
    pub async fn send(&mut self, message: Value) -> Option<()> {
        self.0.send(Message::text(message.to_string())).await.ok()
    }

    pub async fn receive(&mut self) -> Option<Value> {
        loop {
            let message = tokio::time::timeout(PATIENCE, self.0.next()).await.expect("the server answers");
            if let Message::Text(text) = message?.ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    pub async fn ask(&mut self, message: Value) -> Option<Value> {
        self.send(message).await?;
        self.receive().await
    }
}

pub fn move_to(square: impl ToString) -> Value {
    json!({ "type": "move", "move": square.to_string() })
}
