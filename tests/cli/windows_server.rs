//! The real binary as a server on Windows, joined by an SSH client of the test's own.

use std::fs;
use std::sync::Arc;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, client};

use crate::support::emulator::Emulator;
use crate::support::home::Home;
use crate::support::wait;

/// The server is this test's own.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

async fn wait_for(channel: &mut Channel<client::Msg>, screen: &mut Emulator, text: &str) {
    while !screen.text().contains(text) {
        if let ChannelMsg::Data { data } = channel.wait().await.expect("the server hung up") {
            channel.data(&screen.feed(&data)[..]).await.unwrap();
        }
    }
}

async fn build(port: u16, key: PrivateKey) {
    let mut session = client::connect(Arc::default(), ("127.0.0.1", port), Trusting).await.unwrap();
    let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
    assert!(session.authenticate_publickey("ann", key).await.unwrap().success());
    let mut channel = session.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    let mut screen = Emulator::new(80, 24, false);
    wait_for(&mut channel, &mut screen, "Esc menu").await;
    channel.data(&b"/setblock 5 10 5 glass\r\x13"[..]).await.unwrap();
    wait_for(&mut channel, &mut screen, "Saved").await;
}

#[test]
fn an_operator_joins_over_ssh_builds_and_saves() {
    let home = Home::flat();
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&[1; 32]));
    fs::write(home.path("keys"), key.public_key().to_openssh().unwrap() + "\r\n").unwrap();
    let mut server =
        home.spawn(&["serve", "w", "--listen", "127.0.0.1:0", "--authorized-keys", "keys", "--operators", "keys"]);
    let greeting = wait::line("the server's address", &mut server);
    let port = greeting.split("127.0.0.1:").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let built = runtime.block_on(async { tokio::time::timeout(wait::TIMEOUT, build(port, key)).await });
    server.kill().unwrap();
    wait::exit("the server", &mut server);
    built.expect("gave up waiting for the player to build");
    wait::until("the world to be closed", || home.attempt("pos").code == Some(0));
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}
