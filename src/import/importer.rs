//! What differs from one source of an import to the next.

use async_trait::async_trait;

use super::generate::generate;
use super::inventory::{Inventory, LettingGo, NewSpec, Selection, Taken};
use crate::refresh::Refresh;
use crate::runtime::RunError;

/// The pipeline makes these calls in this order. `refresh` has the account and the context, and no spec yet.
#[async_trait(?Send)]
pub trait Importer {
    /// The source in a few words, such as `a Pulumi stack`.
    fn describe(&self) -> String;

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError>;

    /// Whether a resource was asked for, now that it is read. One that was not is passed over in silence.
    fn wants(&self, _: &Taken) -> bool {
        true
    }

    /// A spec that declares each taken resource under its name. It may move more of them to `skipped`.
    async fn spec(&mut self, refresh: &Refresh<'_>, selection: &mut Selection) -> Result<NewSpec, RunError> {
        Ok(generate(refresh, &self.describe(), selection))
    }

    /// Commands name a file as `refresh.source.folder.join(path)`.
    fn letting_go(&self, refresh: &Refresh<'_>, selection: &Selection) -> LettingGo;
}
