//! A GGS on the loopback address: logins, requests, and standard, random-start, komi and synchro matches.
//!
//! It writes games both ways, for `client +` and for `client -`. Every match that is adjourned is stored.

// The tests and the benchmark each use only some of this.
#![allow(dead_code)]

#[path = "mock/contest.rs"]
mod contest;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use contest::{Contest, Notice};

pub const PASSWORD: &str = "open-sesame-42";

#[derive(Clone, Default)]
pub struct Settings {
    /// The delay of every line, in each direction.
    pub lag: Duration,
    /// Whether a move is charged the time that its player reports, or that on the server's watch.
    pub trusts: bool,
    /// This player's connection is cut at one in so many of the moves of its matches.
    pub drops: Option<(String, u32)>,
    /// A player for whom the server accepts every request, as Edax's client accepts none itself.
    pub agreeable: Option<String>,
    pub seed: u64,
}

/// What has happened so far.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Each finished match, as its first player and that player's lead.
    pub results: Vec<(String, f64)>,
    /// The transcript of each finished game.
    pub games: Vec<String>,
    /// Each illegal move and fallen flag, with the player at fault.
    pub faults: Vec<(String, String)>,
    /// The least time that each player has had left after a move.
    pub closest: BTreeMap<String, f64>,
    pub moves: u64,
    pub drops: u64,
    pub resumed: u64,
    /// The players who have opened for matches.
    pub open: Vec<String>,
}

struct User {
    stream: TcpStream,
    output: Sender<(Instant, String)>,
    name: Option<String>,
    admitted: bool,
    /// Whether games are sent as GGF.
    client: bool,
}

struct Request {
    from: String,
    to: Option<String>,
    contest: Contest,
}

struct Server {
    settings: Settings,
    random: fastrand::Rng,
    users: BTreeMap<usize, User>,
    requests: BTreeMap<String, Request>,
    contests: BTreeMap<String, Contest>,
    stored: Vec<Contest>,
    ids: u32,
    tally: Tally,
}

pub struct Mock {
    pub address: SocketAddr,
    server: Arc<Mutex<Server>>,
}

/// Hands each text to `deliver` at its time, in order.
fn delay(mut deliver: impl FnMut(String) + Send + 'static) -> Sender<(Instant, String)> {
    let (sender, receiver) = mpsc::channel::<(Instant, String)>();
    thread::spawn(move || {
        for (due, text) in receiver {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            deliver(text);
        }
    });
    sender
}

impl Mock {
    pub fn start(settings: Settings) -> Self {
        let (listener, lag) = (TcpListener::bind("127.0.0.1:0").unwrap(), settings.lag);
        let server = Server {
            random: fastrand::Rng::with_seed(settings.seed),
            settings,
            users: BTreeMap::new(),
            requests: BTreeMap::new(),
            contests: BTreeMap::new(),
            stored: Vec::new(),
            ids: 0,
            tally: Tally::default(),
        };
        let mock = Self { address: listener.local_addr().unwrap(), server: Arc::new(Mutex::new(server)) };
        let server = mock.server.clone();
        thread::spawn(move || {
            for (user, stream) in listener.incoming().map_while(Result::ok).enumerate() {
                let (input, shared) = (BufReader::new(stream.try_clone().unwrap()), server.clone());
                server.lock().unwrap().connect(user, stream);
                let inbox = delay(move |line| shared.lock().unwrap().hear(user, &line));
                let lines = input.lines().map_while(Result::ok).chain(["quit".to_owned()]);
                thread::spawn(move || lines.for_each(|line| _ = inbox.send((Instant::now() + lag, line))));
            }
        });
        mock
    }

    fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap()
    }

    pub fn tally(&self) -> Tally {
        self.server().tally.clone()
    }
}

impl Server {
    fn connect(&mut self, user: usize, stream: TcpStream) {
        stream.set_nodelay(true).unwrap();
        let mut writer = stream.try_clone().unwrap();
        let output = delay(move |text| _ = writer.write_all(text.as_bytes()));
        self.users.insert(user, User { stream, output, name: None, admitted: false, client: false });
        self.write(user, ": Enter login (yours, or one you'd like to use).");
    }

    fn write(&self, user: usize, message: &str) {
        let text = if message.is_empty() { String::new() } else { message.replace('\n', "\r\n|") + "\r\n" };
        let _ = self.users[&user].output.send((Instant::now() + self.settings.lag, text + "READY\r\n"));
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.users.iter().find(|(_, user)| user.admitted && user.name.as_deref() == Some(name)).map(|(&id, _)| id)
    }

    fn tell(&self, notices: Vec<Notice>) {
        for Notice { to, plain, client } in notices {
            if let Some(user) = self.find(&to) {
                self.write(user, &format!("/os: {}", if self.users[&user].client { client } else { plain }));
            }
        }
    }

    fn announce(&self, text: &str) {
        let users = self.users.iter().filter(|(_, user)| user.admitted);
        users.for_each(|(&user, _)| self.write(user, &format!("/os: {text}")));
    }

    fn hear(&mut self, id: usize, line: &str) {
        let Some(user) = self.users.get_mut(&id) else { return };
        let words: Vec<&str> = line.split_whitespace().collect();
        match (user.name.clone(), user.admitted, &words[..]) {
            (_, _, ["quit"]) => self.disconnect(id),
            (None, ..) => {
                user.name = Some(line.to_owned());
                self.write(id, ": Enter your password.");
            }
            (_, false, [PASSWORD]) => {
                user.admitted = true;
                self.write(id, "");
                self.write(id, ": + /os 1");
            }
            (_, false, _) => self.write(id, &format!(": Wrong password: {line}")),
            (Some(name), _, ["tell", "/os", command @ ..]) => self.command(id, &name, command),
            (Some(name), _, ["tell", to, text @ ..]) => {
                let message = format!("{name}: {}", text.join(" ").replace('\\', "\n"));
                self.find(to).into_iter().for_each(|to| self.write(to, &message));
            }
            _ => self.write(id, ""),
        }
    }

    fn command(&mut self, user: usize, name: &str, words: &[&str]) {
        match *words {
            ["client", sign] => self.users.get_mut(&user).unwrap().client = sign == "+",
            ["open", _] if !self.tally.open.iter().any(|it| it == name) => self.tally.open.push(name.to_owned()),
            ["ask", kind, clock, ref to @ ..] => {
                let contest = Contest::new(name, kind, clock, &mut self.random);
                self.ask(name, to.first().copied(), contest);
            }
            ["continue"] => {
                let is_here = |contest: &Contest| contest.names.iter().all(|name| self.find(name).is_some());
                let place = self.stored.iter().position(|it| it.names.iter().any(|it| it == name) && is_here(it));
                if let Some(contest) = place.map(|place| self.stored.remove(place)) {
                    let opponent = contest.names[usize::from(contest.names[0] == name)].clone();
                    self.ask(name, Some(&opponent), contest);
                }
            }
            ["accept", id] => self.accept(id, name),
            ["decline", id] => self.close(id).into_iter().for_each(|request| self.shelve(request.contest)),
            ["play", game, turn] => self.play(name, game, turn),
            ["resign", id] => {
                self.contests.get_mut(id).unwrap().resign(name);
                self.finish(id);
            }
            _ => self.write(user, ""),
        }
    }

    fn new_id(&mut self) -> String {
        self.ids += 1;
        format!(".{}", self.ids)
    }

    fn ask(&mut self, from: &str, to: Option<&str>, contest: Contest) {
        if to.is_some_and(|to| self.find(to).is_none()) {
            return self.tell(vec![Notice::same(from, "ERR no such player".to_owned())]);
        }
        let (id, mode) = (self.new_id(), if contest.has_begun { "S" } else { "R" });
        let challenged = to.map(|name| format!("1720.0 {name}")).unwrap_or_default();
        self.announce(&format!(
            "+ {id:>4} 1720.0 {from:8} {:>15} {:>8} {mode} {challenged}",
            contest.clock, contest.kind
        ));
        self.requests.insert(id.clone(), Request { from: from.to_owned(), to: to.map(str::to_owned), contest });
        if let Some(name) = to.filter(|&to| self.settings.agreeable.as_deref() == Some(to)) {
            self.accept(&id, name);
        }
    }

    fn close(&mut self, id: &str) -> Option<Request> {
        let request = self.requests.remove(id)?;
        self.announce(&format!("- {id:>4} 1720.0 {}", request.from));
        Some(request)
    }

    fn shelve(&mut self, contest: Contest) {
        self.stored.extend(Some(contest).filter(|contest| contest.has_begun));
    }

    fn accept(&mut self, id: &str, name: &str) {
        let Some(Request { mut contest, .. }) = self.close(id) else { return };
        let id = self.new_id();
        self.tally.resumed += u64::from(contest.has_begun);
        let joins = contest.begin(&id, name);
        self.announce(&format!("+ match {}", contest.heading()));
        self.tell(joins);
        self.contests.insert(id, contest);
    }

    fn play(&mut self, name: &str, game: &str, turn: &str) {
        let id = format!(".{}", game.split('.').nth(1).unwrap());
        // A move may cross the news of an adjournment.
        let Some(contest) = self.contests.get_mut(&id) else { return };
        let notices =
            contest.play(name, game.ends_with(".1") && game != id, turn, self.settings.trusts, &mut self.tally);
        let (is_over, names) = (contest.is_over(), contest.names.clone());
        self.tell(notices);
        match self.settings.drops.clone() {
            _ if is_over => self.finish(&id),
            Some((victim, odds)) if names.contains(&victim) && self.random.u32(..odds) == 0 => {
                self.tally.drops += 1;
                self.disconnect(self.find(&victim).unwrap());
            }
            _ => {}
        }
    }

    fn finish(&mut self, id: &str) {
        let contest = self.contests.remove(id).unwrap();
        self.announce(&format!("- match {} {:+.2} 4711", contest.heading(), contest.lead()));
        self.tally.results.push((contest.names[0].clone(), contest.lead()));
        self.tally.games.extend(contest.transcripts());
    }

    fn disconnect(&mut self, id: usize) {
        let user = self.users.remove(&id).unwrap();
        let _ = user.stream.shutdown(Shutdown::Both);
        let Some(name) = user.name.filter(|_| user.admitted) else { return };
        let involved = |request: &Request| request.from == name || request.to.as_ref() == Some(&name);
        let requests = Vec::from_iter(self.requests.iter().filter(|(_, it)| involved(it)).map(|(id, _)| id.clone()));
        for id in requests {
            self.close(&id).into_iter().for_each(|request| self.shelve(request.contest));
        }
        for (_, mut contest) in Vec::from_iter(self.contests.extract_if(.., |_, it| it.names.contains(&name))) {
            self.announce(&format!("- match {} {name} left", contest.heading()));
            contest.adjourn();
            self.stored.push(contest);
        }
    }
}
