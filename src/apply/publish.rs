//! Putting a confirmed plan's code in place, before its first write to state or to a resource.

use std::time::{Duration, Instant};

use futures::{StreamExt, TryStreamExt, stream};

use crate::assets::{Progress, Upload};
use crate::plan::Plan;
use crate::refresh::Refresh;
use crate::runtime::{Context, Event, RunError, in_full};
use crate::session::ErrorKind;
use crate::spec::{ImageAsset, Problem};
use crate::value::Account;

const CHECKS_AT_ONCE: usize = 16;
/// Each holds its zip in a temporary file.
const UPLOADS_AT_ONCE: usize = 4;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// An object is written whole or not at all, and is named by its content, so this may be cut off at any point.
pub(super) async fn publish(refresh: &Refresh<'_>, plan: &Plan) -> Result<(), RunError> {
    refresh.context.unless_stopped(crate::history::expect_code(refresh, plan)).await?;
    let (context, uploads) = (refresh.context, refresh.uploads(plan));
    let images = refresh.assembly_in_use(plan).map_or(&[][..], |assembly| &assembly.assets.images);
    if uploads.is_empty() && images.is_empty() {
        return Ok(());
    }
    let work = async {
        if let Some(account) = &refresh.header.account {
            expect_images(context, images, account).await?;
        }
        let at_once = context.parallelism.unwrap_or(CHECKS_AT_ONCE).min(CHECKS_AT_ONCE);
        let checks = stream::iter(&uploads).map(|upload| context.assets.is_uploaded(upload)).buffered(at_once);
        let found: Vec<bool> = checks.try_collect().await?;
        let missing = uploads.iter().zip(found).filter(|(_, is_there)| !is_there);
        upload_all(context, &missing.map(|(upload, _)| (upload, Progress::default())).collect::<Vec<_>>()).await
    };
    context.unless_stopped(work).await
}

async fn expect_images(context: &Context, images: &[ImageAsset], account: &Account) -> Result<(), RunError> {
    let mut problems = Vec::new();
    for ImageAsset { repository, tag, origin } in images {
        let (name, repository, tag) = (&origin.message, repository.within(account), tag.within(account));
        match context.assets.has_image(&repository, &tag).await {
            Ok(true) => {}
            Ok(false) => problems.push(
                Problem::error(format!("{name}: the image {repository}:{tag} has not been published"))
                    .with_help("cloudrec builds no image: run `cdk-assets publish --path` on this file first")
                    .placed_with(origin),
            ),
            Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault.into()),
            Err(fault) => {
                let text = format!("cannot tell whether its image has been published: {}", in_full(&fault));
                context.console.event(Event::Notice { name, text: &text });
            }
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

async fn upload_all(context: &Context, uploads: &[(&Upload, Progress)]) -> Result<(), RunError> {
    let at_once = context.parallelism.unwrap_or(UPLOADS_AT_ONCE).min(UPLOADS_AT_ONCE);
    let each = stream::iter(uploads).map(|(upload, progress)| upload_one(context, upload, progress));
    let mut work = std::pin::pin!(each.buffer_unordered(at_once).try_collect::<()>());
    let total: u64 = uploads.iter().map(|(upload, _)| upload.package.size).sum();
    let result = loop {
        if let Ok(result) = tokio::time::timeout(REPORT_EVERY, &mut work).await {
            break result;
        }
        let shares = uploads.iter().map(|(upload, progress)| upload.package.size * progress.done() / Progress::WHOLE);
        context.console.event(Event::UploadProgress { done: shares.sum(), total });
    };
    context.console.event(Event::UploadsEnded);
    Ok(result?)
}

async fn upload_one(context: &Context, upload: &Upload, progress: &Progress) -> Result<(), Problem> {
    let (source, started) = (&upload.package.source, Instant::now());
    context.console.event(Event::Uploading { source, size: upload.package.size });
    let size = context.assets.upload(upload, progress).await?;
    context.console.event(Event::Uploaded { source, object: &upload.object, size, took: started.elapsed() });
    Ok(())
}
