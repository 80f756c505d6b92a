//! The files and images that a stack's asset manifests list.

use std::path::Path;

use super::manifest::{Manifest, text_at};
use crate::schema::Packaging;
use crate::spec::local_code::LocalPath;
use crate::spec::problem::Problem;
use crate::spec::syntax::{Entry, Node};
use crate::value::{Account, S3Object};

/// A name in which `${AWS::AccountId}`, `${AWS::Region}` and `${AWS::Partition}` stand for the run's.
pub struct Destination(String);

impl Destination {
    pub fn within(&self, Account { id, region, partition }: &Account) -> String {
        let text = self.0.replace("${AWS::AccountId}", id).replace("${AWS::Region}", region);
        text.replace("${AWS::Partition}", partition)
    }

    /// As an IAM policy writes it for every account.
    pub fn pattern(&self) -> String {
        self.within(&Account { id: "*".into(), region: "*".into(), partition: "*".into() })
    }
}

pub struct FileAsset {
    pub source: LocalPath,
    pub bucket: Destination,
    pub key: Destination,
}

impl FileAsset {
    pub fn object(&self, account: &Account) -> S3Object {
        S3Object::new(self.bucket.within(account), self.key.within(account))
    }
}

pub struct ImageAsset {
    pub repository: Destination,
    pub tag: Destination,
    /// Its message names the asset.
    pub origin: Problem,
}

/// An asset is here once for each of its destinations.
#[derive(Default)]
pub struct AssetList {
    pub files: Vec<FileAsset>,
    pub images: Vec<ImageAsset>,
}

fn subject(asset: &Entry) -> String {
    format!("asset {}", text_at(&asset.value, &["displayName"]).unwrap_or(&asset.key))
}

impl AssetList {
    /// The local file that `url` will lead to once it is published. The URL's host needs an account, and its key does not.
    pub(in crate::spec) fn source_of(&self, url: &Node) -> Option<&Path> {
        let ends_in = |key: &str| {
            url.any(&|part| part.text().and_then(|text| text.strip_suffix(key)).is_some_and(|it| it.ends_with('/')))
        };
        self.files.iter().find(|file| ends_in(&file.key.0)).map(|file| &*file.source.path)
    }

    /// Adds a manifest's assets, but for the stack's own `template`, which only CloudFormation would fetch. Returns a
    /// refusal for each that would have to be built.
    pub(super) fn add(&mut self, manifest: &Manifest, template: &Path) -> Result<Vec<Problem>, Problem> {
        let mut refusals = Vec::new();
        let name = |destination: &Entry, key: &str| {
            manifest.text(&destination.value, &[key]).map(|text| Destination(text.to_owned()))
        };
        for asset in manifest.root.section("files") {
            let field = |key| asset.value.get("source").and_then(|source| source.entry(key));
            if let Some(executable) = field("executable") {
                let message = format!("{} is made by a program, and cloudrec runs none", subject(asset));
                let help = "build it before `cdk synth`, and give the app its path";
                refusals.push(manifest.sources.key_problem(executable.at, message).with_help(help));
                continue;
            }
            let path = manifest.path(&asset.value, &["source", "path"])?;
            if path == template {
                continue;
            }
            let at = field("path").map_or(asset.at, |path| path.value.span);
            // CDK's `zip` is always of a folder, and its `file` of a file.
            let source = LocalPath::new(&manifest.sources, at, &subject(asset), path, Packaging::File);
            for destination in asset.value.section("destinations") {
                let (bucket, key) = (name(destination, "bucketName")?, name(destination, "objectKey")?);
                self.files.push(FileAsset { source: source.clone(), bucket, key });
            }
        }
        for asset in manifest.root.section("dockerImages") {
            for destination in asset.value.section("destinations") {
                let (repository, tag) = (name(destination, "repositoryName")?, name(destination, "imageTag")?);
                let origin = manifest.sources.problem(asset.at, subject(asset));
                self.images.push(ImageAsset { repository, tag, origin });
            }
        }
        Ok(refusals)
    }
}
