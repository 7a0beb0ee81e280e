//! Runs every `console` block of the README and the docs, and checks what it prints and its exit
//! status.

use std::fs;
use std::path::Path;

use super::Sandbox;

/// The address that examples use, which stands for a server of the test's own.
const ADDRESS: &str = "127.0.0.1:8309";

#[test]
fn examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    #[cfg(feature = "serve")]
    let server = super::server::Server::start("");
    let mut examples = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|page| page.extension().unwrap() == "md")
    {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        for block in
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0)
        {
            for example in block.split("\n$ ").skip(1) {
                let (script, expected) = example.split_once('\n').unwrap_or((example, ""));
                #[cfg(feature = "serve")]
                let script = &script.replace(ADDRESS, &server.address);
                #[cfg(not(feature = "serve"))]
                if script.contains(ADDRESS) {
                    continue;
                }
                let (status, out, errors) = sandbox.run(script);
                // An example that ends in an error must exit with 1. Any other must succeed.
                let fails = expected.lines().last().is_some_and(|line| line.starts_with("error: "));
                assert_eq!(
                    ((out + &errors).trim_end(), status),
                    (expected.trim_end(), i32::from(fails)),
                    "{}: {script}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 20, "{examples}");
}
