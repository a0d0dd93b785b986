//! Through a real OpenSSH server on loopback, set up as docs/ssh.md describes.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

use rustix::process::Signal;

use crate::{
    command_line::Shell,
    pty::{GAME, Pty},
};

struct Server {
    sshd: Child,
    port: String,
    shell: Shell,
}

impl Server {
    fn start() -> Self {
        let shell = Shell::new();
        let home = shell.path().display().to_string();
        for key in ["host", "ada"] {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f", key])
                .current_dir(&home)
                .status();
            assert!(made.unwrap().success());
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let key = fs::read_to_string(shell.path().join("ada.pub")).unwrap();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/keys\nPidFile none\n\
             StrictModes no\nPasswordAuthentication no\nUsePAM no\n"
        );
        let shell = shell
            .file("config", config)
            .file("keys", format!("restrict,pty,command=\"exec {GAME} --saves {home}/saves\" {key}"));
        let sshd = Command::new("/usr/sbin/sshd")
            .args(["-D", "-e", "-f", &format!("{home}/config")])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let is_up = |_: &u32| {
            TcpStream::connect(("127.0.0.1", port))
                .inspect_err(|_| std::thread::sleep(Duration::from_millis(20)))
                .is_ok()
        };
        (0..500).find(is_up).expect("sshd listens");
        Self { sshd, port: port.to_string(), shell }
    }

    fn connect(&self, more: &[&str]) -> Pty {
        let options = "-F none -i ada -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o BatchMode=yes -o LogLevel=ERROR -p";
        let arguments: Vec<_> = options.split(' ').chain([&*self.port]).chain(more.iter().copied()).collect();
        Pty::run("ssh", &arguments, self.shell.path(), &[])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.sshd.kill();
        _ = self.sshd.wait();
    }
}

#[test]
#[ignore = "needs OpenSSH's server: cargo test -- --ignored ssh"]
fn play_lose_the_connection_twice_and_go_on() {
    let server = Server::start();
    let mut first = server.connect(&["127.0.0.1"]);
    first.expect("New colony").send("\r");
    first.expect("CREW 6").send("jjjzll\r");
    first.expect("Painted: Store 1").signal(Signal::KILL);

    let mut second = server.connect(&["127.0.0.1"]);
    second.expect("Continue").send("\r");
    second.expect("PAUSED").send("jjj");
    second.expect("Store 1").send("hhhzhh\r");
    // This one hangs, as it does when a laptop's lid is closed.
    second.expect("Painted: Store 2").signal(Signal::STOP);

    let mut third = server.connect(&["-t", "127.0.0.1", "touch escaped"]);
    third.expect("Continue").send("\r");
    third.expect("PAUSED").send("jjjhhh");
    // With no shell to return to, Ctrl+Z must not leave the player hanging.
    third.expect("Store 2").send("\x1a");
    third.listen_for(Duration::from_millis(800));
    third.expect("PAUSED").send("\x03");
    assert!(third.end().success() && third.screen().contains("Saved"));

    let mut without_terminal = server.connect(&["-T", "127.0.0.1"]);
    assert_eq!(without_terminal.expect("playing needs a terminal").end().code(), Some(1));
    assert_eq!(haulstead::save::SaveFolder(server.shell.path().join("saves")).list().len(), 1);
}
