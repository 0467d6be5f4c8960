//! Ways to keep a tick from allocating.

/// Implements `Clone` so that `clone_from` keeps the memory of every field, which a derived one drops.
macro_rules! clone_in_place {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;

/// A stack that uses the heap only for what is past its first `INLINE` items.
pub(crate) struct Stack<T, const INLINE: usize> {
    first: [T; INLINE],
    count: usize,
    rest: Vec<T>,
}

impl<T: Copy + Default, const INLINE: usize> Stack<T, INLINE> {
    pub fn new() -> Self {
        Self { first: [T::default(); INLINE], count: 0, rest: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn push(&mut self, item: T) {
        match self.first.get_mut(self.count) {
            Some(place) => *place = item,
            None => self.rest.push(item),
        }
        self.count += 1;
    }

    pub fn pop(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        self.first.get(self.count).copied().or_else(|| self.rest.pop())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_equals_a_vec_on_both_sides_of_its_limit() {
        let (mut stack, mut slow, mut rng) = (Stack::<u32, 3>::new(), Vec::new(), crate::Rng::new(1));
        for item in 0..500 {
            if rng.below(2) == 0 {
                stack.push(item);
                slow.push(item);
            } else {
                assert_eq!((stack.pop(), stack.is_empty()), (slow.pop(), slow.is_empty()));
            }
        }
    }
}
