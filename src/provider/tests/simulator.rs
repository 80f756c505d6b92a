use super::Bench;
use crate::provider::simulator::principal;
use crate::session::Session;

#[tokio::test]
async fn a_session_is_simulated_as_its_role_with_the_path_that_iam_knows() {
    let (bench, with_path) = (Bench::new("AWS::IAM::Role"), "arn:aws:iam::123456789012:role/sso/admin");
    bench.control(&format!(
        "{{do: put, type: 'AWS::IAM::Role', model: {{RoleName: admin, Path: /sso/, Arn: '{with_path}'}}}}"
    ));
    let session = Session::at(&bench.url);
    for (caller, expected) in [
        ("arn:aws:sts::123456789012:assumed-role/admin/ada", Some(with_path)),
        ("arn:aws-cn:sts::123456789012:assumed-role/unlisted/ada", Some("arn:aws-cn:iam::123456789012:role/unlisted")),
        ("arn:aws:iam::123456789012:root", None),
        ("arn:aws:sts::123456789012:federated-user/ada", None),
    ] {
        assert_eq!(principal(&session, caller).await.as_deref(), expected);
    }
}
