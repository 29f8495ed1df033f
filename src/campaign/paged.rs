//! A long list whose copies share their pages. A copy that is changed pays only for the pages that
//! it touches, and least near the end, where most of a story is written.

use std::fmt;
use std::iter::{Chain, Flatten};
use std::ops::{Index, IndexMut, Range};
use std::slice;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Paged<T, const PAGE: usize = 64> {
    /// None of them is empty. A short list has none, and so costs no more than a `Vec`.
    pages: Option<Arc<Vec<Page<T>>>>,
    /// What follows the pages. It gives one up when it is twice that long.
    tail: Vec<T>,
}

#[derive(Clone)]
pub(crate) struct Page<T> {
    /// The place after its last item.
    end: usize,
    items: Arc<Vec<T>>,
}

pub(crate) type Iter<'a, T> =
    Chain<Chain<slice::Iter<'a, T>, Flatten<slice::Iter<'a, Page<T>>>>, slice::Iter<'a, T>>;

impl<T, const PAGE: usize> Paged<T, PAGE> {
    fn pages(&self) -> &[Page<T>] {
        self.pages.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The tail counts as the page after the last.
    fn items_on(&self, page: usize) -> &[T] {
        self.pages().get(page).map_or(&self.tail, |page| &page.items)
    }

    fn start_of(&self, page: usize) -> usize {
        self.pages()[..page].last().map_or(0, |before| before.end)
    }

    /// The page of a place, and the place on that page.
    fn locate(&self, place: usize) -> (usize, usize) {
        let page = self.pages().partition_point(|page| page.end <= place);
        (page, place - self.start_of(page))
    }

    pub(crate) fn len(&self) -> usize {
        self.start_of(self.pages().len()) + self.tail.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.tail.last().or_else(|| self.pages().last()?.items.last())
    }

    pub(crate) fn iter(&self) -> Iter<'_, T> {
        [].iter().chain(self.pages().iter().flatten()).chain(&self.tail)
    }

    pub(crate) fn range(&self, places: Range<usize>) -> Iter<'_, T> {
        let ((first, start), (last, end)) = (self.locate(places.start), self.locate(places.end));
        let (front, between, back) = match places.is_empty() {
            true => Default::default(),
            false if first == last => (&self.items_on(first)[start..end], &[][..], &[][..]),
            false => {
                (&self.items_on(first)[start..], &self.pages()[first + 1..last], &self.items_on(last)[..end])
            }
        };
        front.iter().chain(between.iter().flatten()).chain(back)
    }

    pub(crate) fn iter_from(&self, place: usize) -> Iter<'_, T> {
        self.range(place..self.len())
    }

    /// As for a slice: the place of the first item that is not `is_before`.
    pub(crate) fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        let page = match self.tail.first() {
            Some(first) if is_before(first) => self.pages().len(),
            _ => self.pages().partition_point(|page| page.items.last().is_some_and(&is_before)),
        };
        self.start_of(page) + self.items_on(page).partition_point(is_before)
    }

    /// The last item that `is_before`, if all of those come first.
    pub(crate) fn last_where(&self, is_before: impl Fn(&T) -> bool) -> Option<&T> {
        self.partition_point(is_before).checked_sub(1).map(|place| &self[place])
    }

    /// For how many items two lists begin alike. The pages that they share are not read.
    pub(crate) fn alike(&self, other: &Self) -> usize
    where
        T: PartialEq,
    {
        let pairs = self.pages().iter().zip(other.pages());
        let shared = self.start_of(pairs.take_while(|(a, b)| Arc::ptr_eq(&a.items, &b.items)).count());
        shared + self.iter_from(shared).zip(other.iter_from(shared)).take_while(|(a, b)| a == b).count()
    }
}

impl<T: Clone, const PAGE: usize> Paged<T, PAGE> {
    fn pages_mut(&mut self) -> &mut Vec<Page<T>> {
        Arc::make_mut(self.pages.get_or_insert_default())
    }

    pub(crate) fn push(&mut self, item: T) {
        self.tail.push(item);
        if self.tail.len() >= 2 * PAGE {
            let end = self.start_of(self.pages().len()) + PAGE;
            let items = Arc::new(self.tail.drain(..PAGE).collect());
            self.pages_mut().push(Page { end, items });
        }
    }

    pub(crate) fn insert(&mut self, place: usize, item: T) {
        let (page, place) = self.locate(place);
        if page == self.pages().len() {
            self.tail.insert(place, item);
            // Pushing the last once more keeps the tail short.
            let last = self.tail.pop();
            return self.extend(last);
        }
        let pages = self.pages_mut();
        for later in &mut pages[page..] {
            later.end += 1;
        }
        let Page { end, items } = &mut pages[page];
        let items = Arc::make_mut(items);
        items.insert(place, item);
        if items.len() >= 2 * PAGE {
            let second = Page { end: *end, items: Arc::new(items.split_off(PAGE)) };
            *end -= second.items.len();
            pages.insert(page + 1, second);
        }
    }

    pub(crate) fn remove(&mut self, place: usize) -> T {
        let (page, place) = self.locate(place);
        if page == self.pages().len() {
            return self.tail.remove(place);
        }
        let pages = self.pages_mut();
        for later in &mut pages[page..] {
            later.end -= 1;
        }
        let item = Arc::make_mut(&mut pages[page].items).remove(place);
        if pages[page].items.is_empty() {
            pages.remove(page);
        }
        item
    }

    /// A copy of the items before a place.
    pub(crate) fn before(&self, place: usize) -> Self {
        let (page, place) = self.locate(place);
        let mut kept = Self { pages: self.pages.clone(), tail: self.items_on(page)[..place].to_vec() };
        if page < self.pages().len() {
            kept.pages = Some(Arc::new(self.pages()[..page].to_vec()));
        }
        kept
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.tail.shrink_to_fit();
    }
}

impl<T, const PAGE: usize> Index<usize> for Paged<T, PAGE> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        let (page, place) = self.locate(place);
        &self.items_on(page)[place]
    }
}

impl<T: Clone, const PAGE: usize> IndexMut<usize> for Paged<T, PAGE> {
    fn index_mut(&mut self, place: usize) -> &mut T {
        let (page, place) = self.locate(place);
        if page == self.pages().len() {
            return &mut self.tail[place];
        }
        &mut Arc::make_mut(&mut self.pages_mut()[page].items)[place]
    }
}

impl<T: Clone, const PAGE: usize> Extend<T> for Paged<T, PAGE> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<T: Clone, const PAGE: usize> FromIterator<T> for Paged<T, PAGE> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut list = Self { pages: None, tail: Vec::with_capacity(items.size_hint().0.min(2 * PAGE)) };
        list.extend(items);
        list
    }
}

impl<'a, T> IntoIterator for &'a Page<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<T, const PAGE: usize> Default for Paged<T, PAGE> {
    fn default() -> Self {
        Self { pages: None, tail: Vec::new() }
    }
}

// Where the pages happen to break is no part of a list's value.
impl<T: Eq, const PAGE: usize> Eq for Paged<T, PAGE> {}

impl<T: PartialEq, const PAGE: usize> PartialEq for Paged<T, PAGE> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.alike(other) == self.len()
    }
}

impl<T: fmt::Debug, const PAGE: usize> fmt::Debug for Paged<T, PAGE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_does_what_a_vec_does_and_leaves_its_copies_alone() {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let (mut list, mut model) = (Paged::<u32, 2>::default(), Vec::new());
        for _ in 0..3000 {
            let (copy, model_of_the_copy) = (list.clone(), model.clone());
            let (item, place) = (dice.random_range(0..200), dice.random_range(0..=model.len()));
            match dice.random_range(0..100) {
                0 => {
                    list = list.before(place);
                    model.truncate(place);
                }
                1..35 if place < model.len() => assert_eq!(list.remove(place), model.remove(place)),
                35..45 if place > 0 && place < model.len() => {
                    (list[place], model[place]) = (model[place - 1], model[place - 1]);
                }
                _ => {
                    let place = model.partition_point(|&other| other < item);
                    assert_eq!(list.partition_point(|&other| other < item), place);
                    list.insert(place, item);
                    model.insert(place, item);
                }
            }
            assert!(list.iter().eq(&model) && copy.iter().eq(&model_of_the_copy));
            assert_eq!((list.len(), list.last()), (model.len(), model.last()));
            let alike = model.iter().zip(&model_of_the_copy).take_while(|(a, b)| a == b).count();
            assert_eq!(list.alike(&copy), alike);
            let end = dice.random_range(0..=model.len());
            let places = dice.random_range(0..=end)..end;
            assert!(list.range(places.clone()).rev().eq(model[places].iter().rev()));
        }
    }
}
