//! What the simulated user wants: a small graph of resources, its spec, and random edits to it.

use std::cell::RefCell;

use fastrand::Rng;
use serde_json::json;

use super::policy;
use crate::spec::Spec;
use crate::value::Json;

/// The Google secret that some jobs name.
pub const JOB_SECRET: &str = "token";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A generated identifier. It cannot be deleted while a subnet or a group is in it.
    Vpc,
    /// Two of its shapes overlap, so that a replacement must delete first.
    Subnet,
    /// A generated identifier. It cannot be deleted while another group's rule names it.
    Group,
    /// A generated identifier and a unique name, so only the create can find a collision.
    NamedGroup,
    /// Its name is its identifier, so any other createOnly edit deletes it first.
    Role,
    /// It holds data, and has the same identifier as a role of that name.
    Logs,
    /// Its identifier is worked out from its name and the account, and the name cools down after a delete.
    Queue,
    /// It has a writeOnly value, from a NoEcho parameter.
    Secret,
    /// Its policy names a role, and is refused while that is new.
    Key,
    /// A read gives it `Iops`, which an update is refused with.
    Database,
    Job,
    /// One entry, and an inline policy on each of several users and on the roles that it refers to.
    Policy,
    /// Nothing can read it. A new name gives it a new id, and its shape is its ServiceToken.
    Custom,
}

impl Kind {
    pub const AWS: &[Self] =
        &[Self::Vpc, Self::Subnet, Self::Group, Self::NamedGroup, Self::Role, Self::Logs, Self::Queue];

    pub fn type_name(self) -> &'static str {
        match self {
            Self::Vpc => "AWS::EC2::VPC",
            Self::Subnet => "AWS::EC2::Subnet",
            Self::Group | Self::NamedGroup => "AWS::EC2::SecurityGroup",
            Self::Role => "AWS::IAM::Role",
            Self::Logs => "AWS::Logs::LogGroup",
            Self::Queue => "AWS::SQS::Queue",
            Self::Secret => "AWS::SecretsManager::Secret",
            Self::Key => "AWS::KMS::Key",
            Self::Database => "AWS::RDS::DBInstance",
            Self::Job => "GCP::Run::Job",
            Self::Policy => policy::POLICY,
            Self::Custom => "Custom::Thing",
        }
    }

    /// Retaining one of these would rightly keep its VPC from ever being deleted.
    fn holds_others(self) -> bool {
        matches!(self, Self::Subnet | Self::Group | Self::NamedGroup)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Stays the same through every edit, and marks the live resource.
    pub key: u8,
    pub kind: Kind,
    /// It has moved into a nested stack of its own.
    pub moved: bool,
    /// Part of the resource's own name.
    pub alias: u8,
    /// Part of a createOnly value.
    pub shape: u8,
    /// An updatable value.
    pub level: u8,
    /// A createOnly reference.
    pub base: Option<u8>,
    /// An updatable reference.
    pub link: Option<u8>,
    pub retained: bool,
    pub names_secret: bool,
}

impl Node {
    pub fn new(key: u8, kind: Kind) -> Self {
        let (moved, retained, names_secret) = Default::default();
        Self { key, kind, moved, alias: 0, shape: 0, level: 0, base: None, link: None, retained, names_secret }
    }

    pub fn name(&self) -> String {
        if self.moved { format!("Nest{0}.R{0}", self.key) } else { format!("R{}", self.key) }
    }

    pub fn own_name(&self) -> String {
        format!("n{}-{}", self.key, self.alias)
    }

    fn entry(&self, properties: Json) -> Json {
        let other_name =
            if self.moved { "../" } else { "" }.to_owned() + &Self { moved: !self.moved, ..self.clone() }.name();
        let policy = |retain: bool| if retain { "Retain" } else { "Delete" };
        json!({
            "Type": self.kind.type_name(),
            "DeletionPolicy": policy(self.retained),
            "UpdateReplacePolicy": policy(self.retained && self.kind == Kind::Vpc),
            "Metadata": {"cloudrec": {"MovedFrom": other_name}},
            "Properties": properties,
        })
    }
}

/// The key of the node that a model was made for.
pub fn key_in(model: &Json) -> Option<u8> {
    let tag = || model["Tags"].as_array()?.iter().find(|tag| tag["Key"] == "key")?["Value"].as_str();
    model["labels"]["key"].as_str().or(model["PolicyDocument"]["Id"].as_str()).or_else(tag)?.parse().ok()
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    pub nodes: Vec<Node>,
    /// The version of the NoEcho parameter, if there is one.
    pub password: Option<u8>,
}

impl Design {
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { nodes: nodes.into_iter().collect(), password: None }
    }

    pub fn node(&self, key: u8) -> Option<&Node> {
        self.nodes.iter().find(|node| node.key == key)
    }

    pub fn password(&self) -> Option<String> {
        self.password.map(|version| format!("simulated-password-{version}"))
    }

    /// `refer` gives a reference to a node, and `password` stands for the parameter.
    pub fn properties(&self, node: &Node, refer: &dyn Fn(&Node) -> Json, password: &Json) -> Json {
        let [base, link] = [node.base, node.link].map(|key| self.node(key?));
        let vpc = base.filter(|base| base.kind == Kind::Vpc).map_or(json!("vpc-00000000000000001"), refer);
        let (name, shape) = (node.own_name(), node.shape);
        let mut properties = match node.kind {
            Kind::Vpc => json!({"CidrBlock": format!("10.{shape}.0.0/16")}),
            Kind::Subnet => {
                let range = ["0.0/24", "0.0/23", "8.0/24"][usize::from(shape)];
                json!({"VpcId": vpc, "CidrBlock": format!("10.{}.{range}", node.key)})
            }
            Kind::Key => {
                let role =
                    link.filter(|link| link.kind == Kind::Role && self.node(link.base.unwrap_or(u8::MAX)).is_none());
                let principal =
                    role.map_or("root".to_owned(), |it| format!("role/shape{}/{}", it.shape, it.own_name()));
                let principal = json!({"AWS": format!("arn:aws:iam::123456789012:{principal}")});
                json!({"KeyPolicy": {"Statement": [{"Effect": "Allow", "Action": "kms:*", "Principal": principal}]}})
            }
            Kind::Database => json!({
                "DBInstanceIdentifier": name,
                "Engine": "postgres",
                "DBInstanceClass": "db.t4g.micro",
                "StorageType": "gp3",
                "AllocatedStorage": "20",
                "MasterUsername": "app",
            }),
            Kind::Group => json!({"VpcId": vpc, "GroupDescription": format!("shape {shape}")}),
            Kind::NamedGroup => json!({"VpcId": vpc, "GroupDescription": format!("shape {shape}"), "GroupName": name}),
            Kind::Role => {
                // A createOnly reference to an id that an update changes takes a second apply.
                let base = base.filter(|base| base.kind != Kind::Custom);
                let path = base.map_or(json!(format!("/shape{shape}/")), refer);
                json!({"RoleName": name, "Path": path, "AssumeRolePolicyDocument": {"Version": "2012-10-17"}})
            }
            Kind::Logs => json!({"LogGroupName": name}),
            Kind::Queue => json!({"QueueName": name}),
            Kind::Secret => json!({"Name": name, "SecretString": password}),
            Kind::Policy => {
                let roles = [base, link].into_iter().flatten().filter(|other| other.kind == Kind::Role);
                return policy::properties(node.key, &name, shape, node.level, roles.map(refer).collect());
            }
            Kind::Custom => {
                let provider = format!("arn:aws:lambda:us-east-1:123456789012:function:provider{shape}");
                json!({"ServiceToken": provider, "ServiceTimeout": "1", "Name": name})
            }
            Kind::Job => {
                let secret = json!({"secretKeyRef": {"secret": JOB_SECRET, "version": "latest"}});
                let mut variables = vec![json!({"name": "LINK", "value": link.map_or(json!("none"), refer)})];
                variables.extend(node.names_secret.then(|| json!({"name": "TOKEN", "valueSource": secret})));
                return json!({
                    "project": "demo",
                    "location": "europe-west1",
                    "name": name,
                    "labels": {"key": node.key.to_string(), "level": node.level.to_string()},
                    "template": {"template": {"containers": [{"image": "app", "env": variables}]}},
                });
            }
        };
        // Whatever a group's rule holds must be replaceable while that rule stands, so it never deletes first.
        let held = matches!(node.kind, Kind::Vpc | Kind::Group);
        let link = link.filter(|link| !held || matches!(link.kind, Kind::Vpc | Kind::Group));
        if let Some(source) = link.filter(|link| node.kind == Kind::Group && link.kind == Kind::Group) {
            properties["SecurityGroupIngress"] = json!([{"IpProtocol": "-1", "SourceSecurityGroupId": refer(source)}]);
        }
        let tags = [("key", json!(node.key.to_string())), ("level", json!(node.level.to_string()))];
        let tags = tags.into_iter().chain(link.map(|link| ("link", refer(link))));
        properties["Tags"] = tags.map(|(key, value)| json!({"Key": key, "Value": value})).collect();
        properties
    }

    pub fn spec(&self) -> Spec {
        let refer = |node: &Node| match node.moved {
            true => json!({"Fn::GetAtt": format!("Nest{}.Outputs.Id", node.key)}),
            false => json!({"Ref": node.name()}),
        };
        let password = json!({"Ref": "Password"});
        let declared = json!(self.password.map(|_| json!({"Password": {"Type": "String", "NoEcho": true}})));
        let (mut spec, mut files) = (json!({"Parameters": declared}), Vec::new());
        for node in &self.nodes {
            let (name, stack) = (format!("R{}", node.key), format!("Nest{}", node.key));
            if !node.moved {
                spec["Resources"][name] = node.entry(self.properties(node, &refer, &password));
                continue;
            }
            let parameters =
                RefCell::new((declared.clone(), json!(self.password.map(|_| json!({"Password": password})))));
            let pass = |other: &Node| {
                let (parameter, (declared, given)) = (format!("P{}", other.key), &mut *parameters.borrow_mut());
                (declared[&parameter], given[&parameter]) = (json!({"Type": "String"}), refer(other));
                json!({"Ref": parameter})
            };
            let entry = node.entry(self.properties(node, &pass, &password));
            let ((declared, given), outputs) = (parameters.into_inner(), json!({"Id": {"Value": {"Ref": name}}}));
            files.push((
                stack.clone(),
                json!({"Parameters": declared, "Resources": {name: entry}, "Outputs": outputs}).to_string(),
            ));
            let properties = json!({"TemplateURL": stack, "Parameters": given});
            spec["Resources"][stack] = json!({"Type": "AWS::CloudFormation::Stack", "Properties": properties});
        }
        let copies = files.iter().map(|(file, text)| (file.as_str(), text.as_str()));
        Spec::with_copies("stack.json", spec.to_string().as_bytes(), copies).unwrap()
    }

    fn reaches(&self, from: u8, to: u8) -> bool {
        let next = self.node(from).into_iter().flat_map(|node| [node.base, node.link]).flatten();
        from == to || next.into_iter().any(|next| self.reaches(next, to))
    }

    /// Something that `node` can refer to without making a cycle.
    fn referent(&self, rng: &mut Rng, node: &Node, as_base: bool) -> Option<u8> {
        let fits = |other: &&Node| {
            !self.reaches(other.key, node.key) && (!as_base || !node.kind.holds_others() || other.kind == Kind::Vpc)
        };
        let keys: Vec<_> = self.nodes.iter().filter(fits).map(|other| other.key).collect();
        rng.choice(keys).filter(|_| rng.u8(..4) > 0)
    }
}

/// Makes a design, and then one edit after another.
pub struct Author {
    pub design: Design,
    kinds: Vec<Kind>,
    earlier: Vec<Design>,
    next_key: u8,
}

impl Author {
    pub fn new(rng: &mut Rng) -> Self {
        // A fingerprint is slow on purpose, so few designs have a secret.
        let secretive = rng.u8(..60) == 0;
        let kinds = match rng.u8(..11) {
            _ if secretive => vec![Kind::Secret, Kind::Secret, Kind::Role],
            0 => vec![Kind::Job],
            1 => vec![Kind::Job, Kind::Role, Kind::Queue],
            2 | 3 => vec![Kind::Vpc, Kind::Subnet, Kind::Group, Kind::NamedGroup],
            4 => vec![Kind::Role, Kind::Role, Kind::Logs],
            5 => vec![Kind::Role, Kind::Key],
            6 => vec![Kind::Database, Kind::Queue, Kind::Subnet],
            7 => vec![Kind::Role, Kind::Policy],
            8 => vec![Kind::Custom, Kind::Custom, Kind::Role],
            _ => Kind::AWS.to_vec(),
        };
        let design = Design { nodes: Vec::new(), password: secretive.then_some(0) };
        let mut author = Self { design, kinds, earlier: Vec::new(), next_key: 0 };
        for _ in 0..[1, 1, 2, 2, 2, 3, 3, 4][rng.usize(..8)] {
            author.add(rng);
        }
        author
    }

    fn add(&mut self, rng: &mut Rng) {
        let mut node = Node::new(self.next_key, self.kinds[rng.usize(..self.kinds.len())]);
        (node.moved, self.next_key) = (node.key % 3 == 1, self.next_key + 1);
        (node.base, node.link) = (self.design.referent(rng, &node, true), self.design.referent(rng, &node, false));
        let may_be_retained = !node.kind.holds_others() && node.kind != Kind::Policy;
        (node.retained, node.names_secret) = (may_be_retained && rng.u8(..8) == 0, rng.bool());
        self.design.nodes.push(node);
    }

    pub fn edit(&mut self, rng: &mut Rng) {
        let before = self.design.clone();
        if let Some(earlier) = self.earlier.pop_if(|_| rng.u8(..4) == 0) {
            self.design = earlier;
        } else {
            (0..rng.u8(1..=3)).for_each(|_| self.edit_once(rng));
        }
        self.earlier.push(before);
    }

    fn edit_once(&mut self, rng: &mut Rng) {
        let index = rng.usize(..self.design.nodes.len());
        let mut node = self.design.nodes[index].clone();
        let step = |value: u8| (value + 1) % 3;
        match rng.u8(..14) {
            0 => return self.add(rng),
            1 | 2 if self.design.nodes.len() > 1 => return self.design.nodes.retain(|other| other.key != node.key),
            3 | 4 => node.shape = step(node.shape),
            5 | 6 => node.alias = step(node.alias),
            7 => node.base = self.design.referent(rng, &node, true),
            8 => node.link = self.design.referent(rng, &node, false),
            9 if !node.retained => node.kind = self.kinds[rng.usize(..self.kinds.len())],
            10 => node.moved = !node.moved,
            11 => {
                // The dependency turns round, so that state and the spec disagree about the order.
                let Some(other) = node.link.take().or(node.base.take()) else { return };
                self.design.nodes[index] = node.clone();
                let free = !self.design.reaches(node.key, other);
                let other = self.design.nodes.iter_mut().find(|candidate| free && candidate.key == other);
                other.into_iter().for_each(|other| other.link = Some(node.key));
            }
            12 => (node.names_secret, self.design.password) = (!node.names_secret, self.design.password.map(step)),
            _ => node.level = step(node.level),
        }
        self.design.nodes[index] = node;
    }
}
