//! Handles, and the tables that they point into.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, check_limit, ensure, error};
use crate::room::make_room;

const SLOT_BITS: u32 = 20;
const COSMETIC: u64 = 1 << SLOT_BITS;
const SERIAL_SHIFT: u32 = SLOT_BITS + 1;

/// The most objects of one kind in a world, and as many cosmetic ones again.
pub const MAX_OBJECTS: usize = 1 << SLOT_BITS;

/// One count for all tables, so that no handle is valid in two of them, or twice in one.
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

/// Names one object for as long as it lives, and is an error to use after that.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Handle<T> {
    bits: u64,
    #[serde(skip)]
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The handle whose [`Handle::to_bits`] these are. Zero is never valid.
    pub const fn from_bits(bits: u64) -> Self {
        Self { bits, kind: PhantomData }
    }

    /// The handle as a number, as the C API passes it.
    pub const fn to_bits(self) -> u64 {
        self.bits
    }

    /// Whether the object stays out of snapshots and hashes.
    pub const fn is_cosmetic(self) -> bool {
        self.bits & COSMETIC != 0
    }

    /// Unique among living objects, and no guide to their order.
    pub(crate) fn slot(self) -> usize {
        (self.bits & (COSMETIC - 1)) as usize
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> Default for Handle<T> {
    /// The null handle.
    fn default() -> Self {
        Self::from_bits(0)
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.bits)
    }
}

/// Values `V` by handles to `K`.
///
/// Their order follows from the calls made, never from the handles' bits, and cosmetic objects
/// cannot disturb that of the others.
#[derive(Debug)]
pub(crate) struct Table<K, V = K> {
    /// What messages call a handle.
    name: &'static str,
    /// The tracked objects, then the cosmetic ones.
    shelves: [Shelf<K, V>; 2],
}

/// The tracked or the cosmetic half of a [`Table`].
#[derive(Debug)]
pub(crate) struct Shelf<K, V> {
    entries: Vec<(Handle<K>, V)>,
    /// Where each slot's entry is, or was.
    slots: Vec<u32>,
    free_slots: Vec<u32>,
}

impl<K, V> Shelf<K, V> {
    const EMPTY: Self = Self { entries: Vec::new(), slots: Vec::new(), free_slots: Vec::new() };

    /// The tracked half of a table that was saved.
    pub fn revive(entries: Vec<(Handle<K>, V)>) -> Result<Self> {
        const VACANT: u32 = u32::MAX;
        let slot_count = entries.iter().map(|(handle, _)| handle.slot() + 1).max().unwrap_or(0);
        let mut slots = vec![VACANT; slot_count];
        for (index, (handle, _)) in entries.iter().enumerate() {
            // A serial in the upper half would leave too few for later objects.
            let sound = (1 << SERIAL_SHIFT..1 << 63).contains(&handle.bits)
                && !handle.is_cosmetic()
                && std::mem::replace(&mut slots[handle.slot()], index as u32) == VACANT;
            ensure!(sound, InvalidArgument, "handle {handle:?} cannot have been saved");
            // The snapshot may come from another run of the program.
            NEXT_SERIAL.fetch_max((handle.bits >> SERIAL_SHIFT) + 1, Ordering::Relaxed);
        }
        let free_slots = (0..slot_count as u32).filter(|&s| slots[s as usize] == VACANT).collect();
        Ok(Self { entries, slots, free_slots })
    }

    pub fn get_mut(&mut self, handle: Handle<K>) -> Option<&mut V> {
        self.index_of(handle).map(|index| &mut self.entries[index].1)
    }

    fn index_of(&self, handle: Handle<K>) -> Option<usize> {
        let index = *self.slots.get(handle.slot())? as usize;
        (self.entries.get(index)?.0 == handle).then_some(index)
    }
}

impl<K, V> Table<K, V> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, shelves: [Shelf::EMPTY, Shelf::EMPTY] }
    }

    /// Makes room for so many objects that are not cosmetic.
    pub fn reserve(&mut self, count: usize) {
        let Shelf { entries, slots, free_slots } = &mut self.shelves[0];
        make_room!(count; entries, slots, free_slots);
    }

    pub fn insert(&mut self, value: V, cosmetic: bool) -> Result<Handle<K>> {
        let shelf = &mut self.shelves[usize::from(cosmetic)];
        check_limit(format_args!("{}s", self.name), shelf.entries.len() + 1, MAX_OBJECTS)?;
        let slot = shelf.free_slots.pop().unwrap_or_else(|| {
            shelf.slots.push(0);
            shelf.slots.len() as u32 - 1
        });
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        let flag = if cosmetic { COSMETIC } else { 0 };
        let handle = Handle::from_bits(serial << SERIAL_SHIFT | flag | u64::from(slot));
        shelf.slots[slot as usize] = shelf.entries.len() as u32;
        shelf.entries.push((handle, value));
        Ok(handle)
    }

    pub fn remove(&mut self, handle: Handle<K>) -> Result<V> {
        let index = self.index_of(handle).ok_or_else(|| self.invalid(handle))?;
        let shelf = &mut self.shelves[usize::from(handle.is_cosmetic())];
        let (_, value) = shelf.entries.swap_remove(index);
        if let Some((moved, _)) = shelf.entries.get(index) {
            shelf.slots[moved.slot()] = index as u32;
        }
        shelf.free_slots.push(handle.slot() as u32);
        Ok(value)
    }

    /// An object's place on its shelf: what stands for its handle in a hash.
    pub fn index_of(&self, handle: Handle<K>) -> Option<usize> {
        self.shelves[usize::from(handle.is_cosmetic())].index_of(handle)
    }

    /// Like [`Table::get`], for where a miss is no error.
    pub fn find(&self, handle: Handle<K>) -> Option<&V> {
        let shelf = &self.shelves[usize::from(handle.is_cosmetic())];
        Some(&shelf.entries[shelf.index_of(handle)?].1)
    }

    pub fn get(&self, handle: Handle<K>) -> Result<&V> {
        self.find(handle).ok_or_else(|| self.invalid(handle))
    }

    pub fn get_mut(&mut self, handle: Handle<K>) -> Result<&mut V> {
        let index = self.index_of(handle).ok_or_else(|| self.invalid(handle))?;
        Ok(&mut self.shelves[usize::from(handle.is_cosmetic())].entries[index].1)
    }

    /// The place among [`Table::tracked`] of the living object whose handle has this slot.
    pub fn index_at(&self, slot: u32) -> usize {
        self.shelves[0].slots[slot as usize] as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Handle<K>, V)> {
        self.shelves.iter().flat_map(|shelf| &shelf.entries)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<K>, &mut V)> {
        let entries = self.shelves.iter_mut().flat_map(|shelf| &mut shelf.entries);
        entries.map(|(handle, value)| (*handle, value))
    }

    /// The objects that are not cosmetic.
    pub fn tracked(&self) -> &[(Handle<K>, V)] {
        &self.shelves[0].entries
    }

    pub fn tracked_mut(&mut self) -> &mut [(Handle<K>, V)] {
        &mut self.shelves[0].entries
    }

    pub fn cosmetic_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.shelves[1].entries.iter_mut().map(|(_, value)| value)
    }

    pub fn replace_tracked(&mut self, shelf: Shelf<K, V>) {
        self.shelves[0] = shelf;
    }

    fn invalid(&self, handle: Handle<K>) -> Error {
        invalid(self.name, handle.bits)
    }
}

#[cold]
#[inline(never)]
fn invalid(name: &str, bits: u64) -> Error {
    match bits {
        0 => error!(InvalidHandle, "the {name} handle is null"),
        _ => error!(InvalidHandle, "{name} {bits:#x} was destroyed, or never belonged here"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_is_valid_only_in_its_table_and_its_lifetime() {
        let (mut table, mut other) = (Table::<u8>::new("number"), Table::<u8>::new("number"));
        let [first, second] = [1, 2].map(|value| table.insert(value, false).unwrap());
        let foreign = other.insert(3, false).unwrap();
        assert_eq!(table.remove(first), Ok(1));
        let reuser = table.insert(4, false).unwrap();

        let found = [first, second, foreign, reuser, Handle::from_bits(0)].map(|h| table.find(h));
        assert_eq!(found, [None, Some(&2), None, Some(&4), None]);
    }

    #[test]
    fn a_saved_table_cannot_hold_one_slot_twice() {
        let handle = Table::<u8>::new("number").insert(0, false).unwrap();
        assert!(Shelf::revive(vec![(handle, 1), (handle, 2)]).is_err());
    }
}
