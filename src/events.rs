//! Queues of what happened in a step.

use std::collections::VecDeque;

use parking_lot::Mutex;

use crate::room::make_room;

/// Events of one type, oldest first, kept until they are read.
#[derive(Debug)]
pub struct EventQueue<T>(Mutex<Queue<T>>);

#[derive(Debug)]
struct Queue<T> {
    events: VecDeque<T>,
    capacity: usize,
    lost: u32,
}

impl<T> EventQueue<T> {
    pub(crate) fn new(capacity: u32) -> Self {
        Self(Mutex::new(Queue { events: VecDeque::new(), capacity: capacity as usize, lost: 0 }))
    }

    /// Takes the oldest event.
    pub fn pop(&self) -> Option<T> {
        self.0.lock().events.pop_front()
    }

    /// How many events are waiting.
    pub fn waiting(&self) -> usize {
        self.0.lock().events.len()
    }

    /// How many events found the queue full since this was last called.
    pub fn take_lost(&self) -> u32 {
        std::mem::take(&mut self.0.lock().lost)
    }

    /// Takes the memory for a full queue now, unless that is vast.
    pub(crate) fn reserve(&mut self) {
        const MOST: usize = 1 << 14;
        let queue = self.0.get_mut();
        make_room!(queue.capacity.min(MOST), likely MOST / 16; queue.events);
    }

    pub(crate) fn push(&mut self, event: T) {
        let queue = self.0.get_mut();
        if queue.events.len() < queue.capacity {
            queue.events.push_back(event);
        } else {
            queue.lost = queue.lost.saturating_add(1);
        }
    }

    pub(crate) fn clear(&mut self) {
        let queue = self.0.get_mut();
        queue.events.clear();
        queue.lost = 0;
    }
}
