
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'cloudrec' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'cloudrec'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'cloudrec' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a starter spec, and keep state and saved plans out of git')
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Check the spec, with no credentials and no request')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Check, with reads alone, that an account is ready for the spec')
            [CompletionResult]::new('plan', 'plan', [CompletionResultType]::ParameterValue, 'Show what apply would do')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print a saved plan, with no spec, state or credentials')
            [CompletionResult]::new('apply', 'apply', [CompletionResultType]::ParameterValue, 'Show the plan, ask, and carry it out')
            [CompletionResult]::new('destroy', 'destroy', [CompletionResultType]::ParameterValue, 'Delete everything that the stack tracks')
            [CompletionResult]::new('adopt', 'adopt', [CompletionResultType]::ParameterValue, 'Take over resources that exist already; nothing in the cloud changes')
            [CompletionResult]::new('discover', 'discover', [CompletionResultType]::ParameterValue, 'List resources that exist and are not managed')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Write a new spec and its state from what another tool manages; nothing in the cloud changes')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write what another tool needs to take the stack over; nothing in the cloud or in state changes')
            [CompletionResult]::new('drift', 'drift', [CompletionResultType]::ParameterValue, 'Show what changed outside cloudrec, and accept or revert it')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Reconcile continuously: report by default, apply with --yes')
            [CompletionResult]::new('history', 'history', [CompletionResultType]::ParameterValue, 'List the runs that changed the stack, or show one')
            [CompletionResult]::new('rollback', 'rollback', [CompletionResultType]::ParameterValue, 'Apply the spec and parameters of an earlier run')
            [CompletionResult]::new('state', 'state', [CompletionResultType]::ParameterValue, 'Look at state, or mend it')
            [CompletionResult]::new('outputs', 'outputs', [CompletionResultType]::ParameterValue, 'Print the stack''s outputs, as the last apply left them')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Look up resource types, or fetch newer schemas')
            [CompletionResult]::new('iam-policy', 'iam-policy', [CompletionResultType]::ParameterValue, 'Print the IAM policy that the spec needs')
            [CompletionResult]::new('sandbox', 'sandbox', [CompletionResultType]::ParameterValue, 'Run the simulated cloud on its own')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;init' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Write a project, with two stacks and two environments, into this folder')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;validate' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;doctor' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--read-only', '--read-only', [CompletionResultType]::ParameterName, 'Check only for the permissions that plan, drift and discover need')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;plan' {
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'Save the plan, for `apply --plan`')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, and what must be done before it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource, nor what must be done after it')
            [CompletionResult]::new('--allow-replace', '--allow-replace', [CompletionResultType]::ParameterName, 'Consent to replacing these resources, or any')
            [CompletionResult]::new('--allow-delete', '--allow-delete', [CompletionResultType]::ParameterName, 'Consent to deleting these resources that hold data, or any')
            [CompletionResult]::new('--replace', '--replace', [CompletionResultType]::ParameterName, 'Replace this resource even if nothing asks for it')
            [CompletionResult]::new('--resend', '--resend', [CompletionResultType]::ParameterName, 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource''s NAME sends it an Update')
            [CompletionResult]::new('--refresh', '--refresh', [CompletionResultType]::ParameterName, 'Which resources to read')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Use the spec and state alone, with no credentials')
            [CompletionResult]::new('--detailed-exitcode', '--detailed-exitcode', [CompletionResultType]::ParameterName, 'Exit 2 if there are changes')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cloudrec;show' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;apply' {
            [CompletionResult]::new('--plan', '--plan', [CompletionResultType]::ParameterName, 'Carry out a saved plan, exactly and once')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, and what must be done before it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource, nor what must be done after it')
            [CompletionResult]::new('--allow-replace', '--allow-replace', [CompletionResultType]::ParameterName, 'Consent to replacing these resources, or any')
            [CompletionResult]::new('--allow-delete', '--allow-delete', [CompletionResultType]::ParameterName, 'Consent to deleting these resources that hold data, or any')
            [CompletionResult]::new('--replace', '--replace', [CompletionResultType]::ParameterName, 'Replace this resource even if nothing asks for it')
            [CompletionResult]::new('--resend', '--resend', [CompletionResultType]::ParameterName, 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource''s NAME sends it an Update')
            [CompletionResult]::new('--refresh', '--refresh', [CompletionResultType]::ParameterName, 'Which resources to read')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cloudrec;destroy' {
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, and what must be done before it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource, nor what must be done after it')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;adopt' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The resource''s type, to write an entry that the spec does not have')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Adopt every entry whose identifier follows from the spec, and list candidates for the others')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;discover' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'A type to list [default: those in the spec]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'From a CloudFormation stack and its nested stacks; its template becomes the spec')
            [CompletionResult]::new('terraform', 'terraform', [CompletionResultType]::ParameterValue, 'From Terraform''s or OpenTofu''s state, with aws and awscc resources')
            [CompletionResult]::new('pulumi', 'pulumi', [CompletionResultType]::ParameterValue, 'From a Pulumi stack, with aws and aws-native resources')
            [CompletionResult]::new('ack', 'ack', [CompletionResultType]::ParameterValue, 'From the objects of AWS Controllers for Kubernetes')
            [CompletionResult]::new('live', 'live', [CompletionResultType]::ParameterValue, 'From the account itself, by type and tag')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;import;cloudformation' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import;terraform' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import;pulumi' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import;ack' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import;live' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'A type to import [default: the common ones]')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Only what has this tag; with several, all of them')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be imported, and write nothing; with -v, the spec too')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;import;help' {
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'From a CloudFormation stack and its nested stacks; its template becomes the spec')
            [CompletionResult]::new('terraform', 'terraform', [CompletionResultType]::ParameterValue, 'From Terraform''s or OpenTofu''s state, with aws and awscc resources')
            [CompletionResult]::new('pulumi', 'pulumi', [CompletionResultType]::ParameterValue, 'From a Pulumi stack, with aws and aws-native resources')
            [CompletionResult]::new('ack', 'ack', [CompletionResultType]::ParameterValue, 'From the objects of AWS Controllers for Kubernetes')
            [CompletionResult]::new('live', 'live', [CompletionResultType]::ParameterValue, 'From the account itself, by type and tag')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;import;help;cloudformation' {
            break
        }
        'cloudrec;import;help;terraform' {
            break
        }
        'cloudrec;import;help;pulumi' {
            break
        }
        'cloudrec;import;help;ack' {
            break
        }
        'cloudrec;import;help;live' {
            break
        }
        'cloudrec;import;help;help' {
            break
        }
        'cloudrec;export' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'Write a plain template, and the list of resources for an IMPORT change set')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;export;cloudformation' {
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'The folder for template.yaml and resources-to-import.json')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;export;help' {
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'Write a plain template, and the list of resources for an IMPORT change set')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;export;help;cloudformation' {
            break
        }
        'cloudrec;export;help;help' {
            break
        }
        'cloudrec;drift' {
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, or one path in it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource')
            [CompletionResult]::new('--allow-replace', '--allow-replace', [CompletionResultType]::ParameterName, 'Consent to replacing these resources, or any')
            [CompletionResult]::new('--allow-delete', '--allow-delete', [CompletionResultType]::ParameterName, 'Consent to deleting these resources that hold data, or any')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--accept', '--accept', [CompletionResultType]::ParameterName, 'Take the live values: edit the spec where it declares them, and the baseline elsewhere')
            [CompletionResult]::new('--revert', '--revert', [CompletionResultType]::ParameterName, 'Put the baseline back, through the usual plan and gate')
            [CompletionResult]::new('--who', '--who', [CompletionResultType]::ParameterName, 'Ask CloudTrail who wrote to each drifted resource since it was last in sync')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;watch' {
            [CompletionResult]::new('--interval', '--interval', [CompletionResultType]::ParameterName, 'The pause between rounds')
            [CompletionResult]::new('--rounds', '--rounds', [CompletionResultType]::ParameterName, 'Stop after this many rounds')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, and what must be done before it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource, nor what must be done after it')
            [CompletionResult]::new('--allow-replace', '--allow-replace', [CompletionResultType]::ParameterName, 'Consent to replacing these resources, or any')
            [CompletionResult]::new('--allow-delete', '--allow-delete', [CompletionResultType]::ParameterName, 'Consent to deleting these resources that hold data, or any')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--revert-drift', '--revert-drift', [CompletionResultType]::ParameterName, 'Undo changes made outside to declared values, and make deleted resources again')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cloudrec;history' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;rollback' {
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Only this resource, and what must be done before it')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Not this resource, nor what must be done after it')
            [CompletionResult]::new('--allow-replace', '--allow-replace', [CompletionResultType]::ParameterName, 'Consent to replacing these resources, or any')
            [CompletionResult]::new('--allow-delete', '--allow-delete', [CompletionResultType]::ParameterName, 'Consent to deleting these resources that hold data, or any')
            [CompletionResult]::new('--replace', '--replace', [CompletionResultType]::ParameterName, 'Replace this resource even if nothing asks for it')
            [CompletionResult]::new('--resend', '--resend', [CompletionResultType]::ParameterName, 'Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource''s NAME sends it an Update')
            [CompletionResult]::new('--refresh', '--refresh', [CompletionResultType]::ParameterName, 'Which resources to read')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cloudrec;state' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the tracked resources')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that is remembered of one resource')
            [CompletionResult]::new('mv', 'mv', [CompletionResultType]::ParameterValue, 'Rename a resource in state')
            [CompletionResult]::new('rm', 'rm', [CompletionResultType]::ParameterValue, 'Stop tracking resources; nothing in the cloud is deleted')
            [CompletionResult]::new('unlock', 'unlock', [CompletionResultType]::ParameterValue, 'Break a lock in S3 whose holder is gone')
            [CompletionResult]::new('move', 'move', [CompletionResultType]::ParameterValue, 'Move the stack''s state to another folder or to S3, or give the stack another name')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;state;list' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;show' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;mv' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;rm' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;unlock' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;move' {
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'A folder or s3://bucket/prefix; with --env, the project''s new State')
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The stack''s new name, such as its key in a project that it joins')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;state;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the tracked resources')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that is remembered of one resource')
            [CompletionResult]::new('mv', 'mv', [CompletionResultType]::ParameterValue, 'Rename a resource in state')
            [CompletionResult]::new('rm', 'rm', [CompletionResultType]::ParameterValue, 'Stop tracking resources; nothing in the cloud is deleted')
            [CompletionResult]::new('unlock', 'unlock', [CompletionResultType]::ParameterValue, 'Break a lock in S3 whose holder is gone')
            [CompletionResult]::new('move', 'move', [CompletionResultType]::ParameterValue, 'Move the stack''s state to another folder or to S3, or give the stack another name')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;state;help;list' {
            break
        }
        'cloudrec;state;help;show' {
            break
        }
        'cloudrec;state;help;mv' {
            break
        }
        'cloudrec;state;help;rm' {
            break
        }
        'cloudrec;state;help;unlock' {
            break
        }
        'cloudrec;state;help;move' {
            break
        }
        'cloudrec;state;help;help' {
            break
        }
        'cloudrec;outputs' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'Print this output''s bare value')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;schema' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the types whose names hold all these words')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a type''s properties, and which are required, createOnly, writeOnly or readOnly')
            [CompletionResult]::new('json', 'json', [CompletionResultType]::ParameterValue, 'Print a JSON Schema of the spec, with which an editor completes and checks it')
            [CompletionResult]::new('update', 'update', [CompletionResultType]::ParameterValue, 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;schema;list' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;schema;show' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;schema;json' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'With the properties of every type, and not only of those in the spec')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Of the project file instead')
            [CompletionResult]::new('--editor-settings', '--editor-settings', [CompletionResultType]::ParameterName, 'Print the editor''s setting that accepts !Ref and the other short forms instead')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;schema;update' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Every type that the account can provision')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;schema;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the types whose names hold all these words')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a type''s properties, and which are required, createOnly, writeOnly or readOnly')
            [CompletionResult]::new('json', 'json', [CompletionResultType]::ParameterValue, 'Print a JSON Schema of the spec, with which an editor completes and checks it')
            [CompletionResult]::new('update', 'update', [CompletionResultType]::ParameterValue, 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;schema;help;list' {
            break
        }
        'cloudrec;schema;help;show' {
            break
        }
        'cloudrec;schema;help;json' {
            break
        }
        'cloudrec;schema;help;update' {
            break
        }
        'cloudrec;schema;help;help' {
            break
        }
        'cloudrec;iam-policy' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--read-only', '--read-only', [CompletionResultType]::ParameterName, 'Only what plan, drift and discover need')
            [CompletionResult]::new('--who', '--who', [CompletionResultType]::ParameterName, 'Also what `drift --who` needs, which is to read every event of the account')
            [CompletionResult]::new('--broad', '--broad', [CompletionResultType]::ParameterName, 'Grant the handlers'' actions on every resource, and not by the names in the spec')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;sandbox' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve on loopback until interrupted, and print the URL')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;sandbox;serve' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port [default: any free one]')
            [CompletionResult]::new('--folder', '--folder', [CompletionResultType]::ParameterName, 'Keep the account here; .cloudrec/sandbox/account is the one that --sandbox uses [default: in memory]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;sandbox;help' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve on loopback until interrupted, and print the URL')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;sandbox;help;serve' {
            break
        }
        'cloudrec;sandbox;help;help' {
            break
        }
        'cloudrec;completions' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment of cloudrec-project.yaml, whose stacks become one plan')
            [CompletionResult]::new('--stack', '--stack', [CompletionResultType]::ParameterName, 'The stack''s name, which also chooses among those of a CDK app [default: the spec''s file stem]; with --env, the stacks to cover [default: all]')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec''s State, or .cloudrec beside it]')
            [CompletionResult]::new('--assets', '--assets', [CompletionResultType]::ParameterName, 'Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]')
            [CompletionResult]::new('--parameter', '--parameter', [CompletionResultType]::ParameterName, 'A parameter''s value; apply remembers it, unless it is NoEcho')
            [CompletionResult]::new('--parameters-file', '--parameters-file', [CompletionResultType]::ParameterName, 'Parameter values from a YAML or JSON file')
            [CompletionResult]::new('--reset-parameter', '--reset-parameter', [CompletionResultType]::ParameterName, 'Go back to a parameter''s default; apply forgets the remembered value')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the result')
            [CompletionResult]::new('--region', '--region', [CompletionResultType]::ParameterName, 'The AWS region')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'The AWS profile, whose credentials outrank those in the environment')
            [CompletionResult]::new('--role-arn', '--role-arn', [CompletionResultType]::ParameterName, 'A role for Cloud Control to act as')
            [CompletionResult]::new('--parallelism', '--parallelism', [CompletionResultType]::ParameterName, 'The most requests in flight [default: adapts to throttling]')
            [CompletionResult]::new('--lock-timeout', '--lock-timeout', [CompletionResultType]::ParameterName, 'How long to wait for a held lock, such as 90s or 5m')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Record the run''s requests and replies in this file, with secrets masked, for a bug report')
            [CompletionResult]::new('--allow-other-spec', '--allow-other-spec', [CompletionResultType]::ParameterName, 'Go on though the stack was last applied from another file, and this one declares few of its entries')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Go ahead without asking')
            [CompletionResult]::new('--compact', '--compact', [CompletionResultType]::ParameterName, 'Show a plan or drift as one row for each resource, without values')
            [CompletionResult]::new('--sandbox', '--sandbox', [CompletionResultType]::ParameterName, 'Run against a simulated account, with state of its own')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Say why differences are not changes; twice, log each request')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cloudrec;help' {
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a starter spec, and keep state and saved plans out of git')
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Check the spec, with no credentials and no request')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Check, with reads alone, that an account is ready for the spec')
            [CompletionResult]::new('plan', 'plan', [CompletionResultType]::ParameterValue, 'Show what apply would do')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print a saved plan, with no spec, state or credentials')
            [CompletionResult]::new('apply', 'apply', [CompletionResultType]::ParameterValue, 'Show the plan, ask, and carry it out')
            [CompletionResult]::new('destroy', 'destroy', [CompletionResultType]::ParameterValue, 'Delete everything that the stack tracks')
            [CompletionResult]::new('adopt', 'adopt', [CompletionResultType]::ParameterValue, 'Take over resources that exist already; nothing in the cloud changes')
            [CompletionResult]::new('discover', 'discover', [CompletionResultType]::ParameterValue, 'List resources that exist and are not managed')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Write a new spec and its state from what another tool manages; nothing in the cloud changes')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write what another tool needs to take the stack over; nothing in the cloud or in state changes')
            [CompletionResult]::new('drift', 'drift', [CompletionResultType]::ParameterValue, 'Show what changed outside cloudrec, and accept or revert it')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Reconcile continuously: report by default, apply with --yes')
            [CompletionResult]::new('history', 'history', [CompletionResultType]::ParameterValue, 'List the runs that changed the stack, or show one')
            [CompletionResult]::new('rollback', 'rollback', [CompletionResultType]::ParameterValue, 'Apply the spec and parameters of an earlier run')
            [CompletionResult]::new('state', 'state', [CompletionResultType]::ParameterValue, 'Look at state, or mend it')
            [CompletionResult]::new('outputs', 'outputs', [CompletionResultType]::ParameterValue, 'Print the stack''s outputs, as the last apply left them')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Look up resource types, or fetch newer schemas')
            [CompletionResult]::new('iam-policy', 'iam-policy', [CompletionResultType]::ParameterValue, 'Print the IAM policy that the spec needs')
            [CompletionResult]::new('sandbox', 'sandbox', [CompletionResultType]::ParameterValue, 'Run the simulated cloud on its own')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cloudrec;help;init' {
            break
        }
        'cloudrec;help;validate' {
            break
        }
        'cloudrec;help;doctor' {
            break
        }
        'cloudrec;help;plan' {
            break
        }
        'cloudrec;help;show' {
            break
        }
        'cloudrec;help;apply' {
            break
        }
        'cloudrec;help;destroy' {
            break
        }
        'cloudrec;help;adopt' {
            break
        }
        'cloudrec;help;discover' {
            break
        }
        'cloudrec;help;import' {
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'From a CloudFormation stack and its nested stacks; its template becomes the spec')
            [CompletionResult]::new('terraform', 'terraform', [CompletionResultType]::ParameterValue, 'From Terraform''s or OpenTofu''s state, with aws and awscc resources')
            [CompletionResult]::new('pulumi', 'pulumi', [CompletionResultType]::ParameterValue, 'From a Pulumi stack, with aws and aws-native resources')
            [CompletionResult]::new('ack', 'ack', [CompletionResultType]::ParameterValue, 'From the objects of AWS Controllers for Kubernetes')
            [CompletionResult]::new('live', 'live', [CompletionResultType]::ParameterValue, 'From the account itself, by type and tag')
            break
        }
        'cloudrec;help;import;cloudformation' {
            break
        }
        'cloudrec;help;import;terraform' {
            break
        }
        'cloudrec;help;import;pulumi' {
            break
        }
        'cloudrec;help;import;ack' {
            break
        }
        'cloudrec;help;import;live' {
            break
        }
        'cloudrec;help;export' {
            [CompletionResult]::new('cloudformation', 'cloudformation', [CompletionResultType]::ParameterValue, 'Write a plain template, and the list of resources for an IMPORT change set')
            break
        }
        'cloudrec;help;export;cloudformation' {
            break
        }
        'cloudrec;help;drift' {
            break
        }
        'cloudrec;help;watch' {
            break
        }
        'cloudrec;help;history' {
            break
        }
        'cloudrec;help;rollback' {
            break
        }
        'cloudrec;help;state' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the tracked resources')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that is remembered of one resource')
            [CompletionResult]::new('mv', 'mv', [CompletionResultType]::ParameterValue, 'Rename a resource in state')
            [CompletionResult]::new('rm', 'rm', [CompletionResultType]::ParameterValue, 'Stop tracking resources; nothing in the cloud is deleted')
            [CompletionResult]::new('unlock', 'unlock', [CompletionResultType]::ParameterValue, 'Break a lock in S3 whose holder is gone')
            [CompletionResult]::new('move', 'move', [CompletionResultType]::ParameterValue, 'Move the stack''s state to another folder or to S3, or give the stack another name')
            break
        }
        'cloudrec;help;state;list' {
            break
        }
        'cloudrec;help;state;show' {
            break
        }
        'cloudrec;help;state;mv' {
            break
        }
        'cloudrec;help;state;rm' {
            break
        }
        'cloudrec;help;state;unlock' {
            break
        }
        'cloudrec;help;state;move' {
            break
        }
        'cloudrec;help;outputs' {
            break
        }
        'cloudrec;help;schema' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the types whose names hold all these words')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a type''s properties, and which are required, createOnly, writeOnly or readOnly')
            [CompletionResult]::new('json', 'json', [CompletionResultType]::ParameterValue, 'Print a JSON Schema of the spec, with which an editor completes and checks it')
            [CompletionResult]::new('update', 'update', [CompletionResultType]::ParameterValue, 'Fetch newer, regional or private schemas into a cache that outranks the built-in ones')
            break
        }
        'cloudrec;help;schema;list' {
            break
        }
        'cloudrec;help;schema;show' {
            break
        }
        'cloudrec;help;schema;json' {
            break
        }
        'cloudrec;help;schema;update' {
            break
        }
        'cloudrec;help;iam-policy' {
            break
        }
        'cloudrec;help;sandbox' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve on loopback until interrupted, and print the URL')
            break
        }
        'cloudrec;help;sandbox;serve' {
            break
        }
        'cloudrec;help;completions' {
            break
        }
        'cloudrec;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
