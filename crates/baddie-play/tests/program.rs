//! The program itself, where there is no display.

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_command_to_use_instead() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_baddie-play"))
        .arg("my level.tmx")
        .env_clear()
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        message.contains("no display") && message.contains("`baddie run 'my level.tmx' --gif run.gif`"),
        "{message}"
    );
    assert_eq!(output.status.code(), Some(2));
}
