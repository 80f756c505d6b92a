use aws_smithy_runtime_api::client::http::HttpConnector;

use super::*;

const GROUP: &str = "AWS::RDS::DBProxyTargetGroup";

fn with_proxies() -> Bench {
    let bench = Bench::new(GROUP);
    bench.control("{do: settings, page_size: 1}");
    for (kind, name) in [("Proxy", "audit"), ("Proxy", "orm"), ("Instance", "db"), ("Cluster", "aurora")] {
        bench.control(&format!("{{do: put, type: 'AWS::RDS::DB{kind}', identifier: {name}, model: {{}}}}"));
    }
    bench
}

fn group() -> Json {
    yaml("{DBProxyName: orm, TargetGroupName: default, DBInstanceIdentifiers: [db]}")
}

#[tokio::test]
async fn a_group_is_in_the_way_only_while_it_has_targets() {
    let bench = with_proxies();
    assert!(matches!(bench.locate(&yaml("DBProxyName: missing")).await, Located::Absent));
    assert!(matches!(bench.locate(&group()).await, Located::Absent));
    let id = bench.create(&group()).await;
    assert!(matches!(bench.locate(&group()).await, Located::Present(found, _) if found == id));
    assert_eq!(bench.list(&[]).await.identifiers, std::slice::from_ref(&id));
    assert_eq!(bench.attempt(&group(), &token()).await.1.unwrap_err().kind, ErrorKind::AlreadyExists);
    bench.delete(&id).await.unwrap();
    assert_eq!(bench.read(&id).await.model.get("DBInstanceIdentifiers"), None);
    assert!(bench.list(&[]).await.identifiers.is_empty());
}

#[tokio::test]
async fn an_update_moves_targets_pool_and_tags_despite_lost_replies() {
    let bench = with_proxies();
    let id = bench.create(&group()).await;
    bench.control("{do: fault, effect: drop, operation: DeregisterDBProxyTargets}");
    bench.control("{do: fault, effect: drop, operation: RegisterDBProxyTargets}");
    let changes = "{DBInstanceIdentifiers: null, DBClusterIdentifiers: [aurora], Tags: [{Key: team, Value: web}],
                    ConnectionPoolConfigurationInfo: {MaxConnectionsPercent: 30}}";
    bench.change(&id, &bench.read(&id).await.model, changes).await.unwrap();
    let model = bench.read(&id).await.model;
    assert_eq!((&model["DBClusterIdentifiers"], model.get("DBInstanceIdentifiers")), (&json!(["aurora"]), None));
    assert_eq!(model["ConnectionPoolConfigurationInfo"]["MaxConnectionsPercent"], 30);
    assert_eq!(model["Tags"], yaml("[{Key: team, Value: web}]"));
    bench.change(&id, &model, "Tags: null").await.unwrap();
    assert_eq!(bench.read(&id).await.model.get("Tags"), None);
}

#[tokio::test]
async fn a_hint_spares_the_scan_and_a_wrong_one_does_no_harm() {
    let bench = with_proxies();
    let id = bench.create(&group()).await;
    for (hint, scans) in [("DBProxyName: orm", false), ("DBProxyName: audit", true)] {
        let reading = bench.provider.read(Target { hint: Some(&yaml(hint)), ..bench.target(&id) }).await;
        assert_eq!(reading.unwrap().unwrap().model["DBProxyName"], "orm");
        assert_eq!(!bench.calls("DescribeDBProxies").is_empty(), scans);
    }
}

#[tokio::test]
async fn tags_that_cannot_be_seen_are_a_notice_and_not_a_change() {
    let bench = with_proxies();
    let (id, hint) = (bench.create(&group()).await, yaml("{DBProxyName: orm, Tags: [{Key: team}]}"));
    bench.control("{do: fault, effect: refuse, operation: ListTagsForResource, code: InvalidParameterValue}");
    let reading = bench.provider.read(Target { hint: Some(&hint), ..bench.target(&id) }).await.unwrap().unwrap();
    assert_eq!((&reading.model["Tags"], reading.notices.len()), (&hint["Tags"], 1));
}

#[tokio::test]
async fn a_deferred_change_is_read_and_a_denied_look_is_a_notice() {
    let bench = Bench::new("AWS::RDS::DBInstance");
    let id =
        bench.create(&yaml("{Engine: mysql, DBInstanceClass: db.t4g.micro, ManageMasterUserPassword: true}")).await;
    let patch =
        "[{op: add, path: /DBInstanceClass, value: db.r5.large}, {op: add, path: /ApplyImmediately, value: false}]";
    let (patch, live) = (yaml(patch), bench.read(&id).await.model);
    let update = Update { patch: &patch, live: &live, model: &live, previous: &live, native: false };
    bench.settle(bench.provider.update(bench.target(&id), update, &token()).await).await.1.unwrap();
    assert_eq!(Json::from(bench.read(&id).await.deferred), yaml("DBInstanceClass: db.r5.large"));
    bench.control("{do: fault, effect: refuse, operation: DescribeDBInstances, code: AccessDenied, status: 403}");
    assert!(bench.read(&id).await.notices[0].starts_with("rds:DescribeDBInstances was denied"));
}

/// Makes an instance and a proxy with names of their own, and returns the name.
async fn arrange_moto(url: &str) -> String {
    let session = Session::at(url);
    let (rds, name) = (aws_sdk_rds::Client::new(session.aws().await.unwrap()), format!("t{}", &token()[..8]));
    let instance = rds.create_db_instance().db_instance_identifier(&name).engine("postgres");
    instance.db_instance_class("db.t4g.micro").allocated_storage(20).send().await.unwrap();
    let mut request = aws_smithy_runtime_api::client::orchestrator::HttpRequest::new("Action=DescribeSubnets".into());
    request.set_method("POST").unwrap();
    request.set_uri(url).unwrap();
    request.headers_mut().insert("content-type", "application/x-www-form-urlencoded");
    request.headers_mut().insert("authorization", "AWS4-HMAC-SHA256 Credential=x/20260101/us-east-1/ec2/aws4_request");
    let reply = session.transport().connector(&Default::default()).call(request).await.unwrap();
    let xml = aws_smithy_types::byte_stream::ByteStream::new(reply.into_body()).collect().await.unwrap().to_vec();
    let xml = String::from_utf8(xml).unwrap();
    let subnets = xml.split("<subnetId>").skip(1).take(2).map(|rest| rest.split('<').next().unwrap().to_owned());
    let proxy = rds.create_db_proxy().db_proxy_name(&name).engine_family("POSTGRESQL".into());
    let proxy = proxy.role_arn("arn:aws:iam::123456789012:role/proxy").set_vpc_subnet_ids(Some(subnets.collect()));
    let auth = aws_sdk_rds::types::UserAuthConfig::builder().auth_scheme("SECRETS".into()).build();
    proxy.auth(auth).send().await.unwrap();
    rds.register_db_proxy_targets().db_proxy_name(&name).db_instance_identifiers(&name).send().await.unwrap();
    name
}

#[tokio::test]
#[ignore = "needs moto: set CLOUDREC_TEST_MOTO to its URL, as .ci/run does"]
async fn the_native_calls_work_against_moto() {
    let url = std::env::var("CLOUDREC_TEST_MOTO").expect("CLOUDREC_TEST_MOTO holds the URL of a moto server");
    let name = arrange_moto(&url).await;
    let bench = Bench { provider: Bench::connect(&url), url: url.clone(), ..Bench::new(GROUP) };
    let Located::Present(id, found) = bench.locate(&json!({"DBProxyName": name})).await else { panic!("no group") };
    assert_eq!(found.model["DBInstanceIdentifiers"], json!([name]));
    assert!(bench.list(&[]).await.identifiers.contains(&id));
    bench.change(&id, &found.model, "ConnectionPoolConfigurationInfo: {MaxConnectionsPercent: 80}").await.unwrap();
    bench.delete(&id).await.unwrap();
    let emptied = bench.read(&id).await.model;
    assert_eq!(emptied["ConnectionPoolConfigurationInfo"]["MaxConnectionsPercent"], 80);
    assert_eq!(emptied.get("DBInstanceIdentifiers"), None);
    bench.change(&id, &emptied, &format!("DBInstanceIdentifiers: [{name}]")).await.unwrap();
    assert_eq!(bench.read(&id).await.model["DBInstanceIdentifiers"], json!([name]));

    let (schema, identifier, mut reading) = (bundled("AWS::RDS::DBInstance"), Identifier(name), Reading::default());
    let instance = Target { schema: &schema, identifier: &identifier, hint: None };
    crate::provider::rds::Database::instance(Session::at(&url)).add_deferred(instance, &mut reading).await;
    assert_eq!(reading.notices, Vec::<String>::new());
}
