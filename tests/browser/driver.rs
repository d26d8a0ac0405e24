//! Just enough WebDriver. `CHROMEDRIVER` names the program, where it is not on the `PATH`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
}

impl Browser {
    pub fn start() -> Self {
        let mut driver = Command::new(env::var_os("CHROMEDRIVER").unwrap_or("chromedriver".into()));
        let driver = driver.arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("this test needs chromium and chromedriver");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let started = lines.find(|it| it.contains("successfully")).unwrap();
        thread::spawn(move || lines.count());
        let port = started.trim_end_matches('.').rsplit(' ').next().unwrap();
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let session = format!("http://127.0.0.1:{port}/session");
        let mut browser = Self { driver, agent: agent.build().into(), session };

        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        args.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let options = json!({ "goog:chromeOptions": { "args": args } });
        let opened = browser.send("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    pub fn send(&self, command: &str, body: Value) -> Value {
        self.attempt(command, body).unwrap_or_else(|error| panic!("{command}: {error}"))
    }

    fn attempt(&self, command: &str, body: Value) -> Result<Value, Value> {
        let request = self.agent.post(format!("{}{command}", self.session));
        let mut answer = request.send(body.to_string()).unwrap();
        let mut value: Value = serde_json::from_reader(answer.body_mut().as_reader()).unwrap();
        if answer.status().is_success() { Ok(value["value"].take()) } else { Err(value) }
    }

    /// Opens a window with a screen of this size, and returns its handle.
    pub fn open(&self, url: &str, (width, height): (u32, u32)) -> Value {
        let window = self.send("/window/new", json!({ "type": "window" }));
        let params =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        let size = json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": params });
        self.turn_to(&window).send("/goog/cdp/execute", size);
        self.go(url);
        window
    }

    pub fn turn_to(&self, window: &Value) -> &Self {
        self.send("/window", json!({ "handle": window["handle"] }));
        self
    }

    pub fn go(&self, url: &str) -> &Self {
        self.send("/url", json!({ "url": url }));
        self
    }

    #[track_caller]
    pub fn value(&self, script: &str) -> Value {
        self.send("/execute/sync", json!({ "script": format!("return {script}"), "args": [] }))
    }

    /// Waits until this script is true. It may fail meanwhile, as one page gives way to another.
    #[track_caller]
    pub fn until(&self, script: &str) -> &Self {
        let (start, call) =
            (Instant::now(), json!({ "script": format!("return {script}"), "args": [] }));
        while self.attempt("/execute/sync", call.clone()) != Ok(true.into()) {
            assert!(
                start.elapsed() < PATIENCE,
                "never {script}: {}",
                self.value("document.body.innerText")
            );
            thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.until(&format!("document.body.innerText.includes({})", json!(text)))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.session).call();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
