//! The HTTP policy, against real servers of our own.

use crate::process::Scratch;
use crate::web_server::WebServer;

/// Runs an errand, and returns what the game printed and the requests that the server had.
fn fetch(dir: &Scratch, server: &WebServer, errand: &str) -> (String, Vec<String>) {
    let out = dir
        .ok(&format!(
            "probe fetch {}/{errand} --gl recording",
            server.url
        ))
        .out;
    (
        out,
        server
            .take_log()
            .into_iter()
            .map(|(request, _)| request)
            .collect(),
    )
}

#[test]
fn a_get_is_tried_three_times_and_a_post_that_was_sent_once() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    for (errand, outcome, tries) in [
        ("ok", "200 after 1: answer", 1),
        ("404", "404 after 1", 1),
        ("408", "408 after 3", 3),
        ("503", "503 after 3", 3),
        ("drop", "Connection", 3),
        ("short", "Connection", 3),
        ("stall --hasty", "Timeout", 3),
        ("drip --hasty", "Timeout", 3),
        ("huge", "TooLarge", 1),
        ("flood", "TooLarge", 1),
        ("bomb", "TooLarge", 1),
        ("circle", "Redirect", 6),
        ("503 --post", "503 after 1", 1),
        ("drop --post", "Connection", 1),
        (
            "stall --post --hasty",
            "Timeout: the server took too long; the server may have had the request",
            1,
        ),
    ] {
        let (out, requests) = fetch(&dir, &server, errand);
        assert!(
            out.starts_with(outcome) && requests.len() == tries,
            "{errand}: {out}, {} requests",
            requests.len()
        );
    }
}

#[test]
fn a_post_that_was_refused_is_tried_again() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let out = Scratch::new()
        .ok(&format!(
            "probe fetch http://{closed}/ --post --gl recording"
        ))
        .out;
    assert!(
        out.starts_with("Connection: cannot connect") && out.ends_with("(3 tries)"),
        "{out}"
    );
}

#[test]
fn a_range_is_asked_for_uncompressed() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    let allows_gzip = |errand| fetch(&dir, &server, errand).1[0].contains("gzip");
    assert!(allows_gzip("ok") && !allows_gzip("ok --range bytes=2-"));
}

#[test]
fn retry_after_sets_the_pause() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    assert_eq!(
        dir.ok(&format!("probe fetch {}/busy/1 --gl recording", server.url))
            .out,
        "200 after 2: answer"
    );
    let log = server.take_log();
    assert!((log[1].1 - log[0].1).as_secs() >= 1);
}

#[test]
fn redirects_change_the_method_and_drop_credentials_across_hosts() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    let other = WebServer::plain();
    for (status, keeps_body) in [
        (301, false),
        (302, false),
        (303, false),
        (307, true),
        (308, true),
    ] {
        let (_, requests) = fetch(&dir, &server, &format!("{status}//ok --post"));
        assert_eq!(
            (
                requests[1].starts_with("post /ok"),
                requests[1].contains("payload")
            ),
            (keeps_body, keeps_body)
        );
        assert!(requests[1].contains("hunter2"));
    }
    assert_eq!(
        fetch(&dir, &server, &format!("302/{}/ok", other.url)).0,
        "200 after 1: answer"
    );
    assert!(!other.take_log()[0].0.contains("hunter2"));
}

#[test]
fn tls_needs_a_trusted_certificate_and_never_falls_back_to_http() {
    let dir = Scratch::new();
    let plain = WebServer::plain();
    let secure = WebServer::secure(&dir);
    assert_eq!(
        fetch(&dir, &secure, "ok --roots cert.pem").0,
        "200 after 1: answer"
    );
    let (out, requests) = fetch(&dir, &secure, "ok");
    assert!(
        out.starts_with("Tls") && !out.contains("tries") && requests.is_empty(),
        "{out}"
    );
    assert_eq!(
        fetch(
            &dir,
            &secure,
            &format!("302/{}/ok --roots cert.pem", plain.url)
        )
        .0,
        "Redirect: the server redirected from https to http"
    );
    assert!(plain.take_log().is_empty());
    assert_eq!(
        fetch(
            &dir,
            &plain,
            &format!("302/{}/ok --roots cert.pem", secure.url)
        )
        .0,
        "200 after 1: answer"
    );
    assert!(
        fetch(&dir, &secure, "stall --hasty --roots cert.pem")
            .0
            .starts_with("Timeout")
    );
}

#[test]
fn a_download_appears_whole_or_not_at_all_and_reports_progress() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    assert_eq!(
        fetch(&dir, &server, "ok --download file --data-dir data").0,
        "200 after 1: "
    );
    assert!(
        fetch(&dir, &server, "short --download file --data-dir data")
            .0
            .starts_with("Connection")
    );
    assert_eq!(dir.read("data/downloads/file"), b"answer");
    assert!(
        fetch(&dir, &server, "drip --cancel")
            .0
            .contains(" of Some(600) Cancelled")
    );
}

#[test]
fn a_reel_holds_no_header_or_cookie_and_nothing_private() {
    let dir = Scratch::new();
    let server = WebServer::plain();
    let revealed = |words: &[&'static str]| {
        let text = dir.ok("tickreel dump play.reel").out;
        words
            .iter()
            .copied()
            .filter(|word| text.contains(word))
            .collect::<Vec<_>>()
    };
    dir.write("input", "2 key-down KeyZ\n2 text ž\n2 key-up KeyZ");
    let words = ["hunter2", "crumb", "busy", "content-length", "KeyZ", "ž"];
    fetch(&dir, &server, "busy/1 --input input --record play.reel");
    assert_eq!(revealed(&words), words[2..]);

    assert_eq!(
        fetch(
            &dir,
            &server,
            "busy/1 --input input --record play.reel --private"
        )
        .0,
        "200 after 2: answerž"
    );
    assert_eq!(revealed(&words), [""; 0]);
    let (out, requests) = fetch(&dir, &server, "busy/1 --private --resim play.reel");
    assert_eq!(
        (out.as_str(), requests.len()),
        ("Withheld: the reply was kept out of the reel*", 0)
    );
}
