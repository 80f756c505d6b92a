//! Values that pass between the stacks of a project: through a third, into conditions, and after renames and moves.

use crate::harness::*;

const FILE: &str = "cloudrec-project.yaml";
const NOTE: &str = "AWS::SSM::Parameter";
const MAKES_VPC: &str = "Vpc: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}";
const TAKES_IT: &str = "Parameters: {V: {Type: String}}\n";
const HOLDS_IT: &str = "Note: {Type: 'AWS::SSM::Parameter', Properties: {Type: String, Value: !Ref V}}";

/// `a` makes a VPC, `b` passes its id on, and `c` holds that.
fn chain() -> World {
    let world = World::empty();
    let stacks = "a: {Spec: a.yaml}, b: {Spec: b.yaml, Parameters: {V: !Output a.V}}, c: {Spec: c.yaml, Parameters: {V: !Output b.V}}";
    world.write(FILE, format!("State: one\nEnvironments: {{dev: {{}}}}\nStacks: {{{stacks}}}\n"));
    world.write("a.yaml", format!("Resources: {{{MAKES_VPC}}}\nOutputs: {{V: {{Value: !Ref Vpc}}}}\n"));
    world.write(
        "b.yaml",
        format!("{TAKES_IT}Resources: {{Topic: {{Type: 'AWS::SNS::Topic'}}}}\nOutputs: {{V: {{Value: !Ref V}}}}\n"),
    );
    world.write("c.yaml", format!("{TAKES_IT}Resources: {{{HOLDS_IT}}}\n"));
    world
}

#[track_caller]
fn run(world: &World, status: i32, words: &str) -> Outcome {
    world.exits(status, &format!("{words} --env dev --yes"))
}

fn applied() -> World {
    let world = chain();
    run(&world, 0, "apply");
    world.cloud.forget_calls();
    world
}

#[test]
fn a_value_that_is_passed_on_keeps_its_old_resource_until_the_last_user_has_moved() {
    let world = applied();
    world.edit_file("a.yaml", "/16", "/20");
    run(&world, 3, "apply --stack a,c --allow-replace").says("Add b to --stack");
    for stacks in ["a --allow-replace", "a", "b", "a"] {
        run(&world, 0, &format!("apply --stack {stacks}"));
    }
    world.cloud.expect_writes("Create VPC");
    run(&world, 0, "apply --stack c");
    run(&world, 0, "apply --stack a");
    world.cloud.expect_writes("Update Parameter, Delete VPC");
    run(&world, 0, "plan --stack a,c --detailed-exitcode");
}

#[test]
fn a_renamed_stack_still_keeps_what_others_use() {
    let world = applied();
    world.edit_file(FILE, "{a: ", "{net: ");
    world.edit_file(FILE, "a.V", "net.V");
    run(&world, 0, "state move --stack a --name net");
    run(&world, 3, "destroy --stack net").says("the stack b uses it");
    world.edit_file("a.yaml", "/16", "/20");
    run(&world, 0, "apply --stack net --allow-replace");
    world.cloud.expect_writes("Create VPC");
}

#[test]
fn a_resource_that_has_moved_is_still_kept_for_its_users() {
    let world = applied();
    let moved = MAKES_VPC.replace("Properties", "Metadata: {cloudrec: {MovedFrom: 'a:Vpc'}}, Properties");
    world.write("b.yaml", format!("Resources: {{{moved}}}\nOutputs: {{V: {{Value: !Ref Vpc}}}}\n"));
    world.edit_file(FILE, "a: {Spec: a.yaml}, b: {Spec: b.yaml, Parameters: {V: !Output a.V}}", "b: {Spec: b.yaml}");
    run(&world, 3, "apply").says("--stack a,b");
    run(&world, 0, "apply --stack a,b");
    world.cloud.expect_writes("Delete Topic");
    world.edit_file("b.yaml", "/16", "/20");
    run(&world, 0, "apply --stack b --allow-replace");
    world.cloud.expect_writes("Create VPC");
}

#[test]
fn a_mistyped_move_deletes_nothing() {
    let world = applied();
    world.edit_file("b.yaml", "Topic: {Type: 'AWS::SNS::Topic'}", "Queue: {Type: 'AWS::SQS::Queue'}");
    for (old, fault) in [("bb:Topic", "there is no stack bb"), ("b:Topik", "write MovedFrom: b:Topic")] {
        let topic = format!("Topic: {{Type: 'AWS::SNS::Topic', Metadata: {{cloudrec: {{MovedFrom: '{old}'}}}}}}");
        world.write("c.yaml", format!("{TAKES_IT}Resources: {{{HOLDS_IT}, {topic}}}\n"));
        run(&world, 1, "apply").says(fault).says("c.yaml:2");
    }
    world.cloud.expect_no_request();
}

#[test]
fn nothing_is_sent_on_a_condition_that_another_stack_decides_otherwise() {
    let world = chain();
    let condition = "Conditions: {Is: !Equals [!Select [0, !Split ['-', !Ref V]], vpc]}";
    let queue = "Queue: {Type: 'AWS::SQS::Queue', Properties: {QueueName: !If [Is, right, wrong]}}";
    world.write("c.yaml", format!("{TAKES_IT}{condition}\nResources: {{{queue}}}\n"));
    run(&world, 1, "apply").says("has turned out true");
    assert!(world.cloud.identifiers(QUEUE).is_empty());
    run(&world, 0, "apply");
    assert_eq!(world.cloud.model(QUEUE)["QueueName"], "right");
}

#[test]
fn nothing_is_deleted_for_a_value_that_another_stack_fails_to_give() {
    let world = chain();
    world.write("a.yaml", "Resources: {Mode: {Type: 'AWS::SSM::Parameter', Properties: {Type: String, Value: 'on'}}}\nOutputs: {V: {Value: !GetAtt Mode.Value}}\n");
    let resources = "Queue: {Type: 'AWS::SQS::Queue'}, Alerts: {Type: 'AWS::SNS::Topic', Condition: Is}";
    world
        .write("c.yaml", format!("{TAKES_IT}Conditions: {{Is: !Equals [!Ref V, 'on']}}\nResources: {{{resources}}}\n"));
    run(&world, 0, "apply");
    world.edit_file("a.yaml", "'on'", "'off'");
    world.cloud.fail("UpdateResource", NOTE, "not now");
    run(&world, 1, "apply").says("c:Alerts: delete skipped");
    run(&world, 0, "apply").says("c:Alerts: deleted");
}

#[test]
fn a_value_that_comes_late_is_held_to_its_constraints_and_never_blocks_a_destroy() {
    let world = chain();
    world.edit_file("c.yaml", "{Type: String}}\n", "{Type: String, AllowedPattern: subnet-.*}}\n");
    run(&world, 1, "apply").says("!Output b.V does not fit");
    assert!(world.cloud.identifiers(NOTE).is_empty());
    run(&world, 0, "destroy");
}

#[test]
fn a_value_that_is_secret_to_its_user_is_not_in_that_state() {
    let world = chain();
    world.edit_file("c.yaml", "{Type: String}}\n", "{Type: String, NoEcho: true}}\n");
    run(&world, 0, "apply");
    run(&world, 0, "apply");
    assert!(!world.read("one/dev/c/state.json").contains(&world.cloud.identifier(VPC)));
}

#[test]
fn a_state_of_its_own_does_not_make_a_stack_twice() {
    let world = applied();
    world.edit_file(FILE, "a.yaml}", "a.yaml, State: two}");
    run(&world, 3, "apply").says("state move --state one/dev --stack a --to two/dev");
}

#[test]
fn adopting_all_marks_what_later_stacks_may_have() {
    let world = applied();
    std::fs::remove_dir_all(world.path("one")).unwrap();
    run(&world, 0, "adopt --all");
    run(&world, 0, &format!("adopt a:Vpc {}", world.cloud.identifier(VPC)));
    run(&world, 3, "apply").says("c:Note needs adopting");
    world.cloud.expect_writes("");
}

#[test]
fn two_stacks_cannot_both_create_one_resource() {
    let world = chain();
    world.edit_file(
        "b.yaml",
        "Topic'}",
        "Topic'}, Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: app}}",
    );
    world.edit_file("a.yaml", "{Vpc:", "{Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: app}}, Vpc:");
    run(&world, 3, "apply").says("b:Logs would create the resource that a:Logs stands for");
    world.edit_file(FILE, "a.yaml}", "a.yaml, Region: eu-west-1}");
    run(&world, 0, "apply");
}
