//! A statement's syntax tree: tokens and nodes in flat vectors.
//!
//! The tree is lossless: the tokens, with the text between them, are the statement.

use std::borrow::Cow;
use std::sync::Arc;

use super::token::{Tok, Token};
use super::{Engines, Quoting, SyntaxError};
use crate::text::{OffsetMap, Span};

include!(concat!(env!("OUT_DIR"), "/kinds.rs"));

pub(super) const NO_NODE: u32 = u32::MAX;

/// Nodes are stored after their children.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeData {
    pub kind: Kind,
    pub first_token: u32,
    pub end_token: u32,
    pub first_descendant: u32,
    pub first_child: u32,
    pub next_sibling: u32,
}

#[derive(Debug)]
pub struct Tree {
    pub(super) text: Arc<str>,
    pub(super) map: Option<Arc<OffsetMap>>,
    pub(super) tokens: Vec<Token>,
    pub(super) nodes: Vec<NodeData>,
    /// The engines, of those asked for, that can read the statement this way.
    pub engines: Engines,
    pub quoting: Quoting,
    /// The tree is one reading of a template or a variable, and the real text may differ.
    pub guessed: bool,
    /// Whether the whole statement was read. If not, the root holds only what could be salvaged.
    pub complete: bool,
    /// An incomplete tree has no error when an unknown variable may be the cause.
    pub error: Option<SyntaxError>,
}

impl Tree {
    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes.len().checked_sub(1).map(|index| Node { tree: self, index: index as u32 })
    }

    pub fn tokens(&self) -> impl Iterator<Item = Leaf<'_>> {
        self.leaves(0, self.tokens.len().saturating_sub(1) as u32)
    }

    fn leaves(&self, first: u32, end: u32) -> impl DoubleEndedIterator<Item = Leaf<'_>> {
        self.tokens[first as usize..end as usize].iter().map(move |token| Leaf { tree: self, token: *token })
    }

    pub(super) fn as_written(&self, span: Span) -> Span {
        self.map.as_ref().map_or(span, |map| map.original(span))
    }
}

/// A token in a tree.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    tree: &'a Tree,
    token: Token,
}

impl<'a> Leaf<'a> {
    pub fn kind(self) -> Tok {
        self.token.kind
    }

    /// The text with variables substituted.
    pub fn text(self) -> &'a str {
        self.token.text(&self.tree.text)
    }

    /// Where it is written in the script.
    pub fn span(self) -> Span {
        self.tree.as_written(Span { start: self.token.start, end: self.token.end })
    }

    /// The name that the token spells, without its quotes.
    pub fn name(self) -> Cow<'a, str> {
        let text = self.text();
        if self.kind() != Tok::Quoted {
            return text.into();
        }
        if let Some(escaped) = text.strip_prefix("\\`") {
            return escaped.trim_end_matches(['`', '\\']).into();
        }
        let (quote, inner) = (&text[..1], &text[1..text.len() - 1]);
        if inner.contains(quote) { inner.replace(&quote.repeat(2), quote).into() } else { inner.into() }
    }

    /// Whether the token is, or holds, a variable whose value we do not have.
    pub fn has_hole(self) -> bool {
        match self.kind() {
            Tok::Hole | Tok::Templated => true,
            Tok::Quoted | Tok::String => super::has_hole(self.text()),
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index as usize]
    }

    fn at(self, index: u32) -> Option<Self> {
        (index != NO_NODE).then_some(Self { tree: self.tree, index })
    }

    fn rendered_span(self) -> Span {
        let (data, tokens) = (self.data(), &self.tree.tokens);
        let start = tokens[data.first_token as usize].start;
        let end = if data.end_token > data.first_token { tokens[data.end_token as usize - 1].end } else { start };
        Span { start, end }
    }

    pub fn kind(self) -> Kind {
        self.data().kind
    }

    /// Where it is written in the script.
    pub fn span(self) -> Span {
        self.tree.as_written(self.rendered_span())
    }

    /// The text with variables substituted.
    pub fn text(self) -> &'a str {
        &self.tree.text[self.rendered_span().range()]
    }

    pub fn first_child(self) -> Option<Self> {
        self.at(self.data().first_child)
    }

    pub fn next_sibling(self) -> Option<Self> {
        self.at(self.data().next_sibling)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        std::iter::successors(self.first_child(), |child| child.next_sibling())
    }

    pub fn children_of(self, kind: Kind) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.children().filter(move |child| child.kind() == kind)
    }

    pub fn child(self, kind: Kind) -> Option<Self> {
        self.children_of(kind).next()
    }

    /// The nodes of this kind at or below this one, inner ones first.
    pub fn find_all(self, kind: Kind) -> impl Iterator<Item = Self> + use<'a> {
        let below = self.data().first_descendant..=self.index;
        below.map(move |index| Self { tree: self.tree, index }).filter(move |node| node.kind() == kind)
    }

    /// Every token, including those of the children.
    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Leaf<'a>> + use<'a> {
        self.tree.leaves(self.data().first_token, self.data().end_token)
    }

    pub fn first_token(self) -> Leaf<'a> {
        Leaf { tree: self.tree, token: self.tree.tokens[self.data().first_token as usize] }
    }

    /// The tokens that belong to no child.
    pub fn own_tokens(self) -> impl Iterator<Item = Leaf<'a>> + use<'a> {
        let (mut at, end, mut child) = (self.data().first_token, self.data().end_token, self.first_child());
        std::iter::from_fn(move || {
            while let Some(reached) = child.filter(|child| child.data().first_token <= at) {
                at = reached.data().end_token;
                child = reached.next_sibling();
            }
            at += 1;
            (at <= end).then(|| Leaf { tree: self.tree, token: self.tree.tokens[at as usize - 1] })
        })
    }

    /// This node's own token of the given kind.
    pub fn token(self, kind: Tok) -> Option<Leaf<'a>> {
        self.own_tokens().find(|token| token.kind() == kind)
    }

    pub fn has(self, kind: Tok) -> bool {
        self.token(kind).is_some()
    }

    pub fn has_hole(self) -> bool {
        self.tokens().any(Leaf::has_hole)
    }
}
