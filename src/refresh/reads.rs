//! Reading tracked resources. One "not found" is not proof, so those that a read misses are read again, all together.

use super::Refresh;
use crate::backoff::Backoff;
use crate::plan::Read;
use crate::record::{self, Entries, PresumedGone, Record};
use crate::runtime::{RunError, now, shell_word};
use crate::value::Identifier;

/// Three reads over two seconds.
pub const BEFORE_GONE: Backoff = Backoff::Fixed(&[600, 1_500]);
/// Just after a create, reads over six seconds.
pub const AFTER_CREATE: Backoff = Backoff::Fixed(&[100, 300, 900, 2_000, 2_900]);
/// In a refresh, a new resource gets two more reads than the rest, and so six seconds in all.
const FURTHER_IF_NEW: Backoff = Backoff::Fixed(&[1_500, 2_500]);
const NEW_FOR_SECONDS: u64 = 60;
/// A resource that is presumed gone costs every plan a read, so it is forgotten after a week.
const PRESUMED_GONE_FOR_SECONDS: u64 = 7 * 24 * 60 * 60;

/// Each with its type and identifier.
pub type Reads = Vec<((String, Identifier), Read)>;

pub fn is_new(record: &Record) -> bool {
    record.created.is_some_and(|created| now().abs_diff(created) < NEW_FOR_SECONDS)
}

/// The pauses between the reads that must all miss a resource before it counts as gone.
pub fn pauses_before_gone(record: &Record) -> Backoff {
    if is_new(record) { AFTER_CREATE } else { BEFORE_GONE }
}

impl Refresh<'_> {
    /// Reads each record once. The results are in any order.
    async fn read_once<'r>(&self, records: Vec<&'r Record>) -> Result<Vec<(&'r Record, Read)>, RunError> {
        let read = async |record: &'r Record| Ok((record, self.context.read(record).await?));
        self.gather(records.into_iter().map(read)).await
    }

    /// Reads each record, and again for as long as a miss proves nothing.
    pub async fn read(&self, records: Vec<&Record>) -> Result<Reads, RunError> {
        // No number of reads makes a resource gone that none has ever found.
        let proves_nothing =
            |(record, read): &mut (&Record, Read)| read.is_gone() && (!record.was_never_read() || is_new(record));
        let mut reads = self.read_once(records).await?;
        let mut missed: Vec<_> = reads.extract_if(.., proves_nothing).collect();
        for (round, pause) in BEFORE_GONE.pauses().chain(FURTHER_IF_NEW.pauses()).enumerate() {
            if round == BEFORE_GONE.pauses().count() {
                reads.extend(missed.extract_if(.., |(record, _)| !is_new(record)));
            }
            if missed.is_empty() {
                break;
            }
            let wait = async {
                self.context.pause(pause).await;
                Ok(())
            };
            self.context.unless_stopped(wait).await?;
            missed = self.read_once(missed.into_iter().map(|(record, _)| record).collect()).await?;
            reads.extend(missed.extract_if(.., |(_, read)| !read.is_gone()));
        }
        let keyed = reads.into_iter().chain(missed).map(|(record, read)| {
            let read = if read.is_gone() && record.was_never_read() { Read::NeverFound } else { read };
            ((record.type_name.clone(), record.identifier.clone()), read)
        });
        Ok(keyed.collect())
    }

    /// Looks again for the resources that were taken for gone and made again. Returns a notice for each that is alive.
    pub(super) async fn recheck_presumed_gone(&mut self, entries: &Entries) -> Result<Vec<String>, RunError> {
        let mut presumed = std::mem::take(&mut self.header.presumed_gone);
        presumed.retain(|it| record::owner(entries, &it.type_name, &it.identifier).is_none());
        let record = |it: &PresumedGone| {
            Some(Record::untracked(&*self.context.registry.get(&it.type_name)?, it.identifier.clone()))
        };
        let records: Vec<_> = presumed.iter().filter_map(record).collect();
        let mut reads = self.read_once(records.iter().collect()).await?;
        reads.retain(|(_, read)| matches!(read, Read::Found(_)));
        let is_alive = |it: &PresumedGone| reads.iter().any(|(record, _)| record.identifier == it.identifier);
        presumed.retain(|it| is_alive(it) || now().saturating_sub(it.since) < PRESUMED_GONE_FOR_SECONDS);
        let notice = |PresumedGone { name, type_name, identifier, .. }: &PresumedGone| {
            let (word, flags) = (shell_word(identifier.as_str()), &self.source.provenance.flags);
            format!(
                "{identifier} was taken for gone, and {name} was made again, but it is alive. cloudrec does not track it, \
                 and will not delete it. Delete it yourself, or take it back: cloudrec adopt Old{name} {word} --type \
                 {type_name}{flags}"
            )
        };
        let notices = presumed.iter().filter(|it| is_alive(it)).map(notice).collect();
        self.header.presumed_gone = presumed;
        Ok(notices)
    }
}
