//! The way back from a rewritten text to the text as written.

use std::sync::Arc;

use super::Span;

/// Records the stretches that were replaced; everything between them was copied.
#[derive(Clone, Debug, Default)]
pub struct OffsetMap {
    /// The span in the new text and the span that it replaced, in order.
    replaced: Vec<(Span, Span)>,
    /// The way further back, if the text that was rewritten was itself taken out of another.
    outer: Option<Arc<OffsetMap>>,
}

impl OffsetMap {
    /// Calls must come in the order of the text.
    pub fn record(&mut self, new: Span, original: Span) {
        self.replaced.push((new, original));
    }

    pub fn within(self, outer: Arc<Self>) -> Self {
        Self { outer: Some(outer), ..self }
    }

    /// Where `span` of the new text was written. Part of a replacement maps to all that it replaced.
    #[inline(never)]
    pub fn original(&self, span: Span) -> Span {
        let before_start = self.replaced.partition_point(|(new, _)| new.start <= span.start);
        let start = match self.replaced[..before_start].last() {
            Some((new, original)) if span.start < new.end => original.start,
            Some((new, original)) => original.end + (span.start - new.end),
            None => span.start,
        };
        let before_end = self.replaced.partition_point(|(new, _)| new.start < span.end);
        let end = match self.replaced[..before_end].last() {
            Some((new, original)) => original.end + span.end.saturating_sub(new.end),
            None => span.end,
        };
        let span = Span { start, end: end.max(start) };
        self.outer.as_ref().map_or(span, |outer| outer.original(span))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_around_and_into_a_replacement() {
        // "a ${x} b" became "a 123456789 b".
        let mut map = OffsetMap::default();
        map.record(Span::new(2, 11), Span::new(2, 6));
        assert_eq!(map.original(Span::new(0, 1)), Span::new(0, 1));
        assert_eq!(map.original(Span::new(4, 5)), Span::new(2, 6));
        assert_eq!(map.original(Span::new(12, 13)), Span::new(7, 8));
    }
}
