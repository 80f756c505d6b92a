# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_cloudrec_global_optspecs
    string join \n f/file= env= stack= state= assets= allow-other-spec parameter= parameters-file= reset-parameter= y/yes output= compact region= profile= role-arn= sandbox parallelism= lock-timeout= trace= v/verbose h/help V/version
end

function __fish_cloudrec_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_cloudrec_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_cloudrec_using_subcommand
    set -l cmd (__fish_cloudrec_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c cloudrec -n "__fish_cloudrec_needs_command" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -s V -l version -d 'Print version'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "init" -d 'Write a starter spec, and keep state and saved plans out of git'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "validate" -d 'Check the spec, with no credentials and no request'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "doctor" -d 'Check, with reads alone, that an account is ready for the spec'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "plan" -d 'Show what apply would do'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "show" -d 'Print a saved plan, with no spec, state or credentials'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "apply" -d 'Show the plan, ask, and carry it out'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "destroy" -d 'Delete everything that the stack tracks'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "adopt" -d 'Take over resources that exist already; nothing in the cloud changes'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "discover" -d 'List resources that exist and are not managed'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "import" -d 'Write a new spec and its state from what another tool manages; nothing in the cloud changes'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "export" -d 'Write what another tool needs to take the stack over; nothing in the cloud or in state changes'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "drift" -d 'Show what changed outside cloudrec, and accept or revert it'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "watch" -d 'Reconcile continuously: report by default, apply with --yes'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "history" -d 'List the runs that changed the stack, or show one'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "rollback" -d 'Apply the spec and parameters of an earlier run'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "state" -d 'Look at state, or mend it'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "outputs" -d 'Print the stack\'s outputs, as the last apply left them'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "schema" -d 'Look up resource types, or fetch newer schemas'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "iam-policy" -d 'Print the IAM policy that the spec needs'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "sandbox" -d 'Run the simulated cloud on its own'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "completions" -d 'Print a completion script'
complete -c cloudrec -n "__fish_cloudrec_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l project -d 'Write a project, with two stacks and two environments, into this folder'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand init" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand validate" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l read-only -d 'Check only for the permissions that plan, drift and discover need'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l out -d 'Save the plan, for `apply --plan`' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l target -d 'Only this resource, and what must be done before it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l exclude -d 'Not this resource, nor what must be done after it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l allow-replace -d 'Consent to replacing these resources, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l allow-delete -d 'Consent to deleting these resources that hold data, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l replace -d 'Replace this resource even if nothing asks for it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l resend -d 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource\'s NAME sends it an Update' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l refresh -d 'Which resources to read' -r -f -a "all\t'Every one'
changed\t'Those that the edit touches, and those that a changed value comes from'"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l offline -d 'Use the spec and state alone, with no credentials'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l detailed-exitcode -d 'Exit 2 if there are changes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand plan" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand show" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l plan -d 'Carry out a saved plan, exactly and once' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l target -d 'Only this resource, and what must be done before it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l exclude -d 'Not this resource, nor what must be done after it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l allow-replace -d 'Consent to replacing these resources, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l allow-delete -d 'Consent to deleting these resources that hold data, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l replace -d 'Replace this resource even if nothing asks for it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l resend -d 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource\'s NAME sends it an Update' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l refresh -d 'Which resources to read' -r -f -a "all\t'Every one'
changed\t'Those that the edit touches, and those that a changed value comes from'"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand apply" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l target -d 'Only this resource, and what must be done before it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l exclude -d 'Not this resource, nor what must be done after it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand destroy" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l type -d 'The resource\'s type, to write an entry that the spec does not have' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l all -d 'Adopt every entry whose identifier follows from the spec, and list candidates for the others'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand adopt" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l type -d 'A type to list [default: those in the spec]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand discover" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "cloudformation" -d 'From a CloudFormation stack and its nested stacks; its template becomes the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "terraform" -d 'From Terraform\'s or OpenTofu\'s state, with aws and awscc resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "pulumi" -d 'From a Pulumi stack, with aws and aws-native resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "ack" -d 'From the objects of AWS Controllers for Kubernetes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "live" -d 'From the account itself, by type and tag'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and not __fish_seen_subcommand_from cloudformation terraform pulumi ack live help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from cloudformation" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from terraform" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from pulumi" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from ack" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l type -d 'A type to import [default: the common ones]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l tag -d 'Only what has this tag; with several, all of them' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l dry-run -d 'Show what would be imported, and write nothing; with -v, the spec too'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from live" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "cloudformation" -d 'From a CloudFormation stack and its nested stacks; its template becomes the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "terraform" -d 'From Terraform\'s or OpenTofu\'s state, with aws and awscc resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "pulumi" -d 'From a Pulumi stack, with aws and aws-native resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "ack" -d 'From the objects of AWS Controllers for Kubernetes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "live" -d 'From the account itself, by type and tag'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -f -a "cloudformation" -d 'Write a plain template, and the list of resources for an IMPORT change set'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and not __fish_seen_subcommand_from cloudformation help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l to -d 'The folder for template.yaml and resources-to-import.json' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from cloudformation" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from help" -f -a "cloudformation" -d 'Write a plain template, and the list of resources for an IMPORT change set'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand export; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l target -d 'Only this resource, or one path in it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l exclude -d 'Not this resource' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l allow-replace -d 'Consent to replacing these resources, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l allow-delete -d 'Consent to deleting these resources that hold data, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l accept -d 'Take the live values: edit the spec where it declares them, and the baseline elsewhere'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l revert -d 'Put the baseline back, through the usual plan and gate'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l who -d 'Ask CloudTrail who wrote to each drifted resource since it was last in sync'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand drift" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l interval -d 'The pause between rounds' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l rounds -d 'Stop after this many rounds' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l target -d 'Only this resource, and what must be done before it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l exclude -d 'Not this resource, nor what must be done after it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l allow-replace -d 'Consent to replacing these resources, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l allow-delete -d 'Consent to deleting these resources that hold data, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l revert-drift -d 'Undo changes made outside to declared values, and make deleted resources again'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand watch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand history" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l target -d 'Only this resource, and what must be done before it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l exclude -d 'Not this resource, nor what must be done after it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l allow-replace -d 'Consent to replacing these resources, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l allow-delete -d 'Consent to deleting these resources that hold data, or any' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l replace -d 'Replace this resource even if nothing asks for it' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l resend -d 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource\'s NAME sends it an Update' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l refresh -d 'Which resources to read' -r -f -a "all\t'Every one'
changed\t'Those that the edit touches, and those that a changed value comes from'"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand rollback" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "list" -d 'List the tracked resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "show" -d 'Show all that is remembered of one resource'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "mv" -d 'Rename a resource in state'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "rm" -d 'Stop tracking resources; nothing in the cloud is deleted'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "unlock" -d 'Break a lock in S3 whose holder is gone'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "move" -d 'Move the stack\'s state to another folder or to S3, or give the stack another name'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and not __fish_seen_subcommand_from list show mv rm unlock move help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from mv" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from rm" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from unlock" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l to -d 'A folder or s3://bucket/prefix; with --env, the project\'s new State' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l name -d 'The stack\'s new name, such as its key in a project that it joins' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from move" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the tracked resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show all that is remembered of one resource'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "mv" -d 'Rename a resource in state'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "rm" -d 'Stop tracking resources; nothing in the cloud is deleted'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "unlock" -d 'Break a lock in S3 whose holder is gone'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "move" -d 'Move the stack\'s state to another folder or to S3, or give the stack another name'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand state; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l name -d 'Print this output\'s bare value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand outputs" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -f -a "list" -d 'List the types whose names hold all these words'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -f -a "show" -d 'Show a type\'s properties, and which are required, createOnly, writeOnly or readOnly'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -f -a "json" -d 'Print a JSON Schema of the spec, with which an editor completes and checks it'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -f -a "update" -d 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and not __fish_seen_subcommand_from list show json update help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l all -d 'With the properties of every type, and not only of those in the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l project -d 'Of the project file instead'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l editor-settings -d 'Print the editor\'s setting that accepts !Ref and the other short forms instead'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from json" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l all -d 'Every type that the account can provision'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from update" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the types whose names hold all these words'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a type\'s properties, and which are required, createOnly, writeOnly or readOnly'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from help" -f -a "json" -d 'Print a JSON Schema of the spec, with which an editor completes and checks it'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from help" -f -a "update" -d 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand schema; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l read-only -d 'Only what plan, drift and discover need'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l who -d 'Also what `drift --who` needs, which is to read every event of the account'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l broad -d 'Grant the handlers\' actions on every resource, and not by the names in the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand iam-policy" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -f -a "serve" -d 'Serve on loopback until interrupted, and print the URL'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and not __fish_seen_subcommand_from serve help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l port -d 'The port [default: any free one]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l folder -d 'Keep the account here; .cloudrec/sandbox/account is the one that --sandbox uses [default: in memory]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from serve" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from help" -f -a "serve" -d 'Serve on loopback until interrupted, and print the URL'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand sandbox; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -s f -l file -d 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l env -d 'An environment of cloudrec-project.yaml, whose stacks become one plan' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l stack -d 'The stack\'s name, which also chooses among those of a CDK app [default: the spec\'s file stem]; with --env, the stacks to cover [default: all]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l state -d 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec\'s State, or .cloudrec beside it]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l assets -d 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l parameter -d 'A parameter\'s value; apply remembers it, unless it is NoEcho' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l parameters-file -d 'Parameter values from a YAML or JSON file' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l reset-parameter -d 'Go back to a parameter\'s default; apply forgets the remembered value' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l output -d 'The form of the result' -r -f -a "table\t''
json\t''
markdown\t''"
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l region -d 'The AWS region' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l profile -d 'The AWS profile, whose credentials outrank those in the environment' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l role-arn -d 'A role for Cloud Control to act as' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l parallelism -d 'The most requests in flight [default: adapts to throttling]' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l lock-timeout -d 'How long to wait for a held lock, such as 90s or 5m' -r
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l trace -d 'Record the run\'s requests and replies in this file, with secrets masked, for a bug report' -r -F
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l allow-other-spec -d 'Go on though the stack was last applied from another file, and this one declares few of its entries'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -s y -l yes -d 'Go ahead without asking'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l compact -d 'Show a plan or drift as one row for each resource, without values'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -l sandbox -d 'Run against a simulated account, with state of its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -s v -l verbose -d 'Say why differences are not changes; twice, log each request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand completions" -s h -l help -d 'Print help'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "init" -d 'Write a starter spec, and keep state and saved plans out of git'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "validate" -d 'Check the spec, with no credentials and no request'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "doctor" -d 'Check, with reads alone, that an account is ready for the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "plan" -d 'Show what apply would do'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "show" -d 'Print a saved plan, with no spec, state or credentials'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "apply" -d 'Show the plan, ask, and carry it out'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "destroy" -d 'Delete everything that the stack tracks'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "adopt" -d 'Take over resources that exist already; nothing in the cloud changes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "discover" -d 'List resources that exist and are not managed'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "import" -d 'Write a new spec and its state from what another tool manages; nothing in the cloud changes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "export" -d 'Write what another tool needs to take the stack over; nothing in the cloud or in state changes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "drift" -d 'Show what changed outside cloudrec, and accept or revert it'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "watch" -d 'Reconcile continuously: report by default, apply with --yes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "history" -d 'List the runs that changed the stack, or show one'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "rollback" -d 'Apply the spec and parameters of an earlier run'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "state" -d 'Look at state, or mend it'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "outputs" -d 'Print the stack\'s outputs, as the last apply left them'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "schema" -d 'Look up resource types, or fetch newer schemas'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "iam-policy" -d 'Print the IAM policy that the spec needs'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "sandbox" -d 'Run the simulated cloud on its own'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "completions" -d 'Print a completion script'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and not __fish_seen_subcommand_from init validate doctor plan show apply destroy adopt discover import export drift watch history rollback state outputs schema iam-policy sandbox completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "cloudformation" -d 'From a CloudFormation stack and its nested stacks; its template becomes the spec'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "terraform" -d 'From Terraform\'s or OpenTofu\'s state, with aws and awscc resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "pulumi" -d 'From a Pulumi stack, with aws and aws-native resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "ack" -d 'From the objects of AWS Controllers for Kubernetes'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "live" -d 'From the account itself, by type and tag'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from export" -f -a "cloudformation" -d 'Write a plain template, and the list of resources for an IMPORT change set'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "list" -d 'List the tracked resources'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "show" -d 'Show all that is remembered of one resource'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "mv" -d 'Rename a resource in state'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "rm" -d 'Stop tracking resources; nothing in the cloud is deleted'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "unlock" -d 'Break a lock in S3 whose holder is gone'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from state" -f -a "move" -d 'Move the stack\'s state to another folder or to S3, or give the stack another name'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from schema" -f -a "list" -d 'List the types whose names hold all these words'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from schema" -f -a "show" -d 'Show a type\'s properties, and which are required, createOnly, writeOnly or readOnly'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from schema" -f -a "json" -d 'Print a JSON Schema of the spec, with which an editor completes and checks it'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from schema" -f -a "update" -d 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones'
complete -c cloudrec -n "__fish_cloudrec_using_subcommand help; and __fish_seen_subcommand_from sandbox" -f -a "serve" -d 'Serve on loopback until interrupted, and print the URL'
