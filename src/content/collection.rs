//! Gathering the definitions of one kind, with `like` to inherit and `each` to make a family.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::definition::{Definition, MAX_KEYS, NAME_RULE, is_name};
use super::family::{Family, FamilyMember};
use super::names::current_name;
use super::parsing::{parse, skim};
use super::source::{self, AssetKind, Pack};

/// The most definitions of each kind, counting every member of a family.
const MAX_DEFINITIONS: usize = 8192;
/// The most bytes of values and text in all definitions of one kind, after inheriting and making families.
const MAX_EXPANDED: usize = 16 << 20;

/// Collects all the definitions of one kind from the assets and then the packs, in the order in which their names
/// first appear. A later definition replaces an earlier one of the same name. Templates, whose names start with `_`, are
/// left out.
pub fn collect(packs: &[Pack], kind: AssetKind) -> Result<Vec<Definition>> {
    let mut collection = Collection::default();
    let may_skim = matches!(kind, AssetKind::Textures | AssetKind::Blocks | AssetKind::Items);
    for file in source::files(packs, kind)? {
        for mut definition in if may_skim && file.is_builtin { skim(&file) } else { parse(&file)? } {
            let parents = definition.list("like")?;
            if let Some(family) = definition.family(&parents, &collection)? {
                for values in family.members() {
                    collection.add(definition.member(&values, &parents, &collection)?)?;
                }
            } else {
                definition.inherit(&parents, &collection)?;
                collection.add(definition)?;
            }
        }
    }
    collection.all.retain(|definition| !definition.name.starts_with('_'));
    Ok(collection.all)
}

/// The definitions of one kind that have been read so far.
#[derive(Default)]
struct Collection {
    all: Vec<Definition>,
    indices: FxHashMap<String, usize>,
    expanded: usize,
}

impl Collection {
    fn find(&self, name: &str) -> Option<&Definition> {
        self.indices.get(current_name(name)).map(|&index| &self.all[index])
    }

    fn add(&mut self, mut definition: Definition) -> Result<()> {
        if current_name(&definition.name) != definition.name {
            definition.name = current_name(&definition.name).to_owned();
        }
        let Definition { name, origin, fields, .. } = &definition;
        ensure!(is_name(name), "{origin}: `{name}` cannot be used: {NAME_RULE}");
        self.expanded += fields.iter().map(|field| field.weight).sum::<usize>();
        ensure!(self.expanded <= MAX_EXPANDED, "{origin}: the definitions expand past {} MB", MAX_EXPANDED >> 20);
        if let Some(&index) = self.indices.get(name) {
            definition.is_replacement = true;
            self.all[index] = definition;
        } else {
            ensure!(self.all.len() < MAX_DEFINITIONS, "{origin}: the limit is {MAX_DEFINITIONS} of each kind");
            self.indices.insert(name.clone(), self.all.len());
            self.all.push(definition);
        }
        Ok(())
    }
}

impl Definition {
    /// Copies the keys that this definition lacks from the parents named in `like`. The last parent takes priority.
    fn inherit(&mut self, parents: &[String], earlier: &Collection) -> Result<()> {
        for name in parents.iter().rev() {
            let missing = || self.error("like", format!("nothing named `{name}` is defined before it"));
            for field in &earlier.find(name).ok_or_else(missing)?.fields {
                if self.field(&field.key).is_none() {
                    self.fields.push(field.clone());
                }
            }
            ensure!(self.fields.len() <= MAX_KEYS, self.error("like", format!("the limit is {MAX_KEYS} keys")));
        }
        Ok(())
    }

    /// The family that this definition's name stands for, from its own `each` or a parent's.
    fn family(&self, parents: &[String], earlier: &Collection) -> Result<Option<Family>> {
        let mut lineage = [self].into_iter().chain(parents.iter().rev().filter_map(|name| earlier.find(name)));
        let Some(owner) = lineage.find(|one| one.field("each").is_some()) else { return Ok(None) };
        Ok(owner.convert("each", Family::read)?.filter(|family| family.is_in(&self.name)))
    }

    /// Makes the family member that has `values` for its variables: in its name, its parents' names and its text.
    fn member(&self, values: &FamilyMember, parents: &[String], earlier: &Collection) -> Result<Self> {
        let mut member = Self::new(values.text(&self.name), self.origin.clone(), self.fields.clone());
        member.inherit(&parents.iter().map(|name| values.text(name)).collect::<Vec<_>>(), earlier)?;
        member.fields.retain(|field| field.key != "each" && field.key != "like");
        for field in member.fields.iter_mut().filter(|field| field.has_braces) {
            *field = field.filled(values);
        }
        Ok(member)
    }
}
