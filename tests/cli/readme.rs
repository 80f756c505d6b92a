//! The README's commands, and the picture of what they print.

use crate::harness::*;

fn readme() -> String {
    std::fs::read_to_string(checkout().join("README.md")).unwrap()
}

fn blocks(text: &str, language: &str) -> Vec<String> {
    text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// Identifiers are random, so only their form is compared.
fn without_identifiers(text: &str) -> String {
    let is_generated = |word: &str| word.starts_with("vpc-") && word.len() == 21;
    text.split(' ').map(|word| if is_generated(word) { "vpc-…" } else { word }).collect::<Vec<_>>().join(" ")
}

#[test]
fn its_commands_run_and_its_picture_is_what_they_print() {
    let mut world = World::empty();
    world.sign_out_of_aws();
    world.set("COLUMNS", "90");
    std::fs::create_dir(world.path("specs")).unwrap();
    world.write("specs/quickstart.yaml", example("quickstart.yaml"));
    let script = blocks(&readme(), "sh").concat();
    let commands =
        script.lines().filter_map(|line| line.strip_prefix("cargo run -- ").or(line.strip_prefix("cloudrec ")));
    let commands: Vec<_> = commands.map(|line| line.split(" #").next().unwrap().trim()).collect();
    assert!(commands.len() > 4, "{commands:?}");
    commands.iter().for_each(|words| drop(world.ok(words)));

    let picture = blocks(&readme(), "console").concat();
    let (command, printed) = picture.strip_prefix("$ cloudrec ").unwrap().split_once('\n').unwrap();
    world.write(
        "specs/quickstart.yaml",
        example("quickstart.yaml").replace("CidrBlock: 10.0.0.0/16", "CidrBlock: 10.0.0.0/20"),
    );
    assert_eq!(without_identifiers(&world.exits(3, command).stdout), without_identifiers(printed));
}

#[test]
fn every_page_is_listed_and_every_link_leads_somewhere() {
    let pages = files_under(&checkout().join("docs"));
    for page in &pages {
        assert!(
            readme().contains(&format!("(docs/{})", page.file_name().unwrap().display())),
            "{} is not listed",
            page.display()
        );
    }
    for page in pages.iter().chain([&checkout().join("README.md")]) {
        let text = std::fs::read_to_string(page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
