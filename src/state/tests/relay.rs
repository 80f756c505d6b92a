//! A loopback relay in front of an S3 server, which loses replies or answers in the server's place.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

pub enum Verdict {
    Pass,
    LoseReply,
    /// A status line's end, and any headers.
    Answer(&'static str),
    /// Passes, and takes the `Date` off the reply.
    Undated,
}

/// The headers and the body of one HTTP message.
fn receive(stream: &TcpStream) -> Option<(String, Vec<u8>)> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|length| *length > 0)?;
    }
    let length = head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok().map(|()| (head, body))
}

fn serve(mut client: TcpStream, upstream: &str, rule: &Mutex<impl FnMut(&str, usize) -> Verdict>) -> Option<()> {
    loop {
        let (head, body) = receive(&client)?;
        let mut rule = rule.lock().unwrap();
        let verdict = rule(&head, body.len());
        if let Verdict::Answer(answer) = verdict {
            client.write_all(format!("HTTP/1.1 {answer}\r\ncontent-length: 0\r\n\r\n").as_bytes()).ok()?;
            continue;
        }
        let mut server = TcpStream::connect(upstream).ok()?;
        server.write_all(&[head.as_bytes(), &body].concat()).ok()?;
        let (mut head, body) = receive(&server)?;
        match verdict {
            Verdict::LoseReply => return None,
            Verdict::Undated => {
                head = head.split_inclusive('\n').filter(|line| !line.to_lowercase().starts_with("date:")).collect();
            }
            _ => {}
        }
        client.write_all(&[head.as_bytes(), &body].concat()).ok()?;
    }
}

/// Serves one request at a time. `rule` gets each request's headers and the size of its body. Returns the relay's URL.
pub fn relay(endpoint: &str, rule: impl FnMut(&str, usize) -> Verdict + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let upstream = endpoint.trim_start_matches("http://").trim_end_matches('/').to_owned();
    let rule = Arc::new(Mutex::new(rule));
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let (upstream, rule) = (upstream.clone(), Arc::clone(&rule));
            std::thread::spawn(move || serve(client, &upstream, &rule));
        }
    });
    url
}
