//! Headless Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tickreel::resource::Image;

use crate::process::{PATIENCE, Scratch, eventually};

const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --mute-audio --hide-scrollbars --force-color-profile=srgb --user-data-dir=profile";

/// Two at once would starve each other's ticks.
static ONLY_ONE: Mutex<()> = Mutex::new(());

/// A browser with one tab. Its downloads go in `dir`.
pub(super) struct Chromium {
    pub(super) dir: Scratch,
    /// What the page has written to the console as warnings and errors.
    pub(super) complaints: Vec<String>,
    child: Child,
    replies: Receiver<Value>,
    session: Option<Value>,
    sent: u64,
    _turn: MutexGuard<'static, ()>,
}

impl Chromium {
    pub(super) fn start(flags: &str) -> Self {
        let turn = ONLY_ONE.lock().unwrap_or_else(PoisonError::into_inner);
        let dir = Scratch::new();
        // The pipe is its descriptors 3 and 4. Its sandbox refuses to run as root.
        let line = format!(
            "[ $(id -u) = 0 ] && root=--no-sandbox; exec chromium $root {FLAGS} {flags} 3<&0 4>&1 >chromium.log 2>&1"
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", &line])
            .current_dir(dir.path(""))
            .env("HOME", dir.path(""));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (report, replies) = channel();
        std::thread::spawn(move || {
            let mut messages = output.split(0).map_while(Result::ok);
            messages.try_for_each(|message| report.send(serde_json::from_slice(&message).unwrap()))
        });
        let mut browser = Self {
            dir,
            complaints: Vec::new(),
            child,
            replies,
            session: None,
            sent: 0,
            _turn: turn,
        };
        let downloads =
            json!({ "behavior": "allow", "downloadPath": browser.dir.path("downloads") });
        browser.call("Browser.setDownloadBehavior", downloads);
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": tab["targetId"], "flatten": true }),
        );
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Log", "Runtime", "Page"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    #[track_caller]
    pub(super) fn call(&mut self, method: &str, params: Value) -> Value {
        let reply = self.try_to_call(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].clone()
    }

    fn try_to_call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut message = json!({ "id": self.sent, "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let mut pipe = self.child.stdin.as_ref().unwrap();
        _ = pipe.write_all(format!("{message}\0").as_bytes());
        loop {
            let reply = self.replies.recv_timeout(PATIENCE).unwrap_or_else(|_| {
                panic!(
                    "Chromium did not answer {method}: {}",
                    self.dir.read("chromium.log").escape_ascii()
                )
            });
            let about = &reply["params"];
            let is_bad = |level: &Value| level == "warning" || level == "error";
            if reply["id"] == self.sent {
                return reply;
            } else if is_bad(&about["type"])
                || is_bad(&about["entry"]["level"])
                || about["exceptionDetails"].is_object()
            {
                println!("the page complains: {about}");
                self.complaints.push(about.to_string());
            }
        }
    }

    /// Has `script` run before anything else in each page from now on.
    pub(super) fn prepare(&mut self, script: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": script }),
        );
    }

    pub(super) fn visit(&mut self, url: &str) {
        self.eval("window.left = true");
        self.call("Page.navigate", json!({ "url": url }));
        self.wait("!window.left");
    }

    /// `width` and `height` are in CSS pixels. A scale above 1 makes it a phone.
    pub(super) fn resize(&mut self, width: u32, height: u32, scale: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": scale > 1 });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({ "enabled": scale > 1 }),
        );
    }

    /// It does not count as a gesture.
    pub(super) fn eval(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        self.try_to_call("Runtime.evaluate", params)["result"]["result"]["value"].clone()
    }

    #[track_caller]
    pub(super) fn wait(&mut self, condition: &str) {
        let script = format!(
            "Boolean({condition}) || document.body.innerText.match(/.* has stopped.*/)?.[0]"
        );
        let outcome = eventually(condition, || {
            Some(self.eval(&script)).filter(|it| !it.is_null())
        });
        assert_eq!(outcome, true, "{condition}");
    }

    #[track_caller]
    pub(super) fn wait_for_title(&mut self, title: &str) {
        self.wait(&format!("document.title == {}", json!(title)));
    }

    #[track_caller]
    pub(super) fn wait_for_text(&mut self, text: &str) {
        self.wait(&format!(
            "document.body.innerText.includes({})",
            json!(text)
        ));
    }

    /// The tick that the canvas shows.
    pub(super) fn tick(&mut self) -> Option<u64> {
        self.eval("document.querySelector('canvas')?.dataset.tick")
            .as_str()?
            .parse()
            .ok()
    }

    #[track_caller]
    pub(super) fn let_pass(&mut self, ticks: u64) {
        let start = eventually("the first tick", || self.tick());
        eventually("ticks to pass", || {
            self.tick().filter(|&tick| tick >= start + ticks)
        });
    }

    pub(super) fn key(&mut self, code: &str, down: bool) {
        let letter = code.strip_prefix("Key").map(str::to_lowercase);
        let mut event =
            json!({ "type": if down { "keyDown" } else { "keyUp" }, "code": code, "key": code });
        if let Some(text) = letter.or((code == "Space").then(|| " ".into())) {
            event["key"] = json!(text);
            event["text"] = json!(text);
        }
        self.call("Input.dispatchKeyEvent", event);
    }

    pub(super) fn press(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// `action` is `Pressed`, `Moved` or `Released`.
    pub(super) fn mouse(&mut self, action: &str, [x, y]: [f64; 2]) {
        let buttons = u8::from(action != "Released");
        let event = json!({ "type": format!("mouse{action}"), "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }

    /// Clicks the button or link whose text starts with `label`.
    pub(super) fn click(&mut self, label: &str) {
        let middle = self.eval(&format!(
            "[...document.querySelectorAll('button, a')].filter(it => it.innerText.startsWith({}))
                .map(it => it.getBoundingClientRect()).map(box => [box.x + box.width / 2, box.y + box.height / 2])[0]",
            json!(label)
        ));
        let middle = serde_json::from_value(middle).expect(label);
        self.mouse("Pressed", middle);
        self.mouse("Released", middle);
    }

    /// `action` is `Start`, `Move` or `End`.
    pub(super) fn touch(&mut self, action: &str, [x, y]: [f64; 2]) {
        let points = if action == "End" {
            json!([])
        } else {
            json!([{ "x": x, "y": y }])
        };
        self.call(
            "Input.dispatchTouchEvent",
            json!({ "type": format!("touch{action}"), "touchPoints": points }),
        );
    }

    pub(super) fn screenshot(&mut self) -> Image {
        let shot = self.call("Page.captureScreenshot", json!({}));
        Image::decode(
            &BASE64_STANDARD
                .decode(shot["data"].as_str().unwrap())
                .unwrap(),
        )
        .unwrap()
    }

    /// Waits for a reel to be downloaded, and moves it to `name`.
    #[track_caller]
    pub(super) fn take_download(&self, name: &str) {
        let reel = eventually("a download", || {
            self.dir
                .names("downloads")
                .into_iter()
                .find(|name| name.ends_with(".reel"))
        });
        std::fs::rename(
            self.dir.path(&format!("downloads/{reel}")),
            self.dir.path(name),
        )
        .unwrap();
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It ends, and its own processes with it, once its pipe is closed.
        self.child.stdin = None;
        _ = self.child.wait();
    }
}
