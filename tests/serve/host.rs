//! A GM's computer, on which the real program serves and plays.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

pub struct Host {
    pub folder: TempDir,
    server: Option<Child>,
    /// `127.0.0.1:PORT`.
    pub address: String,
    /// `/TOKEN/`.
    pub root: String,
}

impl Host {
    /// Serves the encounter that this script makes.
    pub fn after(script: &str) -> Self {
        let (folder, address) = (TempDir::new().unwrap(), "127.0.0.1:0".into());
        let mut host = Self { folder, server: None, address, root: String::new() };
        host.play(script);
        host.serve(&[]);
        host
    }

    pub fn program(&self) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_woundbook"));
        let homes = ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, self.folder.path()));
        program.current_dir(&self.folder).envs(homes).stdout(Stdio::piped());
        program
    }

    #[track_caller]
    pub fn play(&self, script: &str) {
        let mut run = self.program();
        run.args(["run", "lich-ambush.ron", "--seed", "1"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped());
        let mut run = run.spawn().unwrap();
        run.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let Output { status, stderr, .. } = run.wait_with_output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    }

    /// The command that serves on the same port as before.
    pub fn serving(&self) -> Command {
        let (mut program, port) = (self.program(), self.address.rsplit(':').next().unwrap());
        program.args(["serve", "lich-ambush.ron", "--bind", "127.0.0.1", "--port", port]);
        program
    }

    pub fn serve(&mut self, flags: &[&str]) {
        self.stop();
        let server = self.server.insert(self.serving().args(flags).spawn().unwrap());
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let rest = url.strip_prefix("http://").unwrap();
        let (address, root) = rest.split_at(rest.find('/').unwrap());
        (self.address, self.root) = (address.into(), root.into());
    }

    pub fn stop(&mut self) {
        if let Some(mut server) = self.server.take() {
            _ = server.kill();
            _ = server.wait();
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
    }
}
