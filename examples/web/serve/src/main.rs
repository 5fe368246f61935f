//! Builds the example page and serves it on loopback:
//!
//! ```text
//! cargo run --manifest-path examples/web/Cargo.toml [-- PORT]
//! ```
//!
//! The port is 8000 by default; 0 picks a free one.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs, thread};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const MAX_REQUEST_BYTES: u64 = 64 << 10;

/// Only these are served, from memory, so no request names a file.
struct Asset {
    path: &'static str,
    content_type: &'static str,
    body: Vec<u8>,
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let port = env::args().nth(1).unwrap_or("8000".to_owned());
    let port: u16 = port.parse().map_err(|_| format!("{port:?} is not a port number"))?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on port {port}: {error}; give another after `--`"))?;
    let assets = build()?;
    println!("serving http://{}/", listener.local_addr()?);
    thread::scope(|scope| {
        // A thread each, since browsers open connections that they do not use yet.
        for stream in listener.incoming().flatten() {
            scope.spawn(|| answer(stream, &assets).ok());
        }
    });
    Ok(())
}

fn build() -> Result<Vec<Asset>, Box<dyn Error>> {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("page");
    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).ok_or("this program is not in a Cargo target directory")?;
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo.args(["build", "--target", TARGET, "--target-dir"]).arg(target_dir).current_dir(&page).status()?.success()
    {
        return Err(
            format!("the page did not build; if its target is missing, run `rustup target add {TARGET}`").into()
        );
    }
    let (wasm, bound) = (target_dir.join(TARGET).join("debug/page.wasm"), target_dir.join("page"));
    Bindgen::new().input_path(wasm).web(true)?.omit_default_module_path(false).generate(&bound)?;

    let asset = |path: &'static str, content_type, dir: &Path| {
        fs::read(dir.join(&path[1..])).map(|body| Asset { path, content_type, body })
    };
    Ok(vec![
        Asset { path: "/", ..asset("/index.html", "text/html; charset=utf-8", &page)? },
        asset("/style.css", "text/css", &page)?,
        asset("/main.js", "text/javascript", &page)?,
        asset("/page.js", "text/javascript", &bound)?,
        asset("/page_bg.wasm", "application/wasm", &bound)?,
    ])
}

fn answer(mut stream: TcpStream, assets: &[Asset]) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    let mut lines = BufReader::new((&stream).take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next().transpose()?.unwrap_or_default();
    // Closing with the headers unread would reset the connection.
    lines.map_while(Result::ok).find(String::is_empty);
    let path = request.strip_prefix("GET ").and_then(|rest| rest.split([' ', '?']).next());
    let (status, content_type, body) = match assets.iter().find(|asset| Some(asset.path) == path) {
        Some(asset) => ("200 OK", asset.content_type, &asset.body[..]),
        None => ("404 Not Found", "text/plain", &b"not found\n"[..]),
    };
    let headers = format!("Content-Type: {content_type}\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\nCache-Control: no-store\r\n\r\n").as_bytes())?;
    stream.write_all(body)
}
