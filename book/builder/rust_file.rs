//! What a file of Rust declares, and where in its text each declaration is.

use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ImplItem, Item, ItemImpl, Lit, Meta, TraitItem, Type, Visibility};

/// A parsed file.
pub(crate) struct RustFile {
    path: String,
    text: String,
    declarations: Vec<Declaration>,
}

/// An item, or a member of one: a method, a constant, a field or a variant.
pub(crate) struct Declaration {
    /// Each way to name it, without spaces: `peers`, `Grid::set` or `implDisplayforGrid`.
    names: Vec<String>,
    pub(crate) is_public: bool,
    pub(crate) is_function: bool,
    pub(crate) doc_comment: String,
    /// Its `#[derive]` attributes.
    pub(crate) derives: Vec<Range<usize>>,
    /// From its first attribute or doc comment to its end.
    pub(crate) with_attributes: Range<usize>,
    /// From its first keyword to its end.
    pub(crate) code: Range<usize>,
    /// The start of `code`, without a function's body or a constant's value.
    pub(crate) signature: Range<usize>,
}

impl RustFile {
    pub(crate) fn parse(path: &str, text: String) -> Result<Self> {
        let syntax = syn::parse_str::<syn::File>(&text).map_err(|error| {
            anyhow!("{path}:{}: this is not valid Rust: {error}", error.span().start().line)
        })?;
        let mut file = Self { path: path.to_owned(), text, declarations: Vec::new() };
        file.add_items(&syntax.items)?;
        Ok(file)
    }

    /// The one declaration that has this name. A member's own name is enough if nothing else has it.
    pub(crate) fn find(&self, name: &str) -> Result<&Declaration> {
        let wanted = without_spaces(name);
        let mut found = self.with_name(|known| known == wanted);
        if found.is_empty() {
            let as_member = format!("::{wanted}");
            found = self.with_name(|known| known.ends_with(&as_member));
        }
        // A method may have the name of a field.
        if found.iter().any(|declaration| declaration.is_function) {
            found.retain(|declaration| declaration.is_function);
        }
        match found[..] {
            [declaration] => Ok(declaration),
            [] => bail!("{} does not declare `{name}`", self.path),
            _ => bail!(
                "{} declares `{name}` more than once; write a longer name, such as `Type::method` \
                 or `impl Trait for Type::method`, or include the lines between two anchors",
                self.path
            ),
        }
    }

    /// The functions of a trait or an `impl` block, in order.
    pub(crate) fn functions_in(&self, outer: &Declaration) -> Vec<&Declaration> {
        let is_inside = |inner: &Declaration| {
            outer.code.start < inner.code.start && inner.code.end < outer.code.end
        };
        self.declarations.iter().filter(|inner| inner.is_function && is_inside(inner)).collect()
    }

    pub(crate) fn text(&self, range: &Range<usize>) -> &str {
        &self.text[range.clone()]
    }

    /// The spaces at the start of the line on which `declaration` begins.
    pub(crate) fn indent_of(&self, declaration: &Declaration) -> &str {
        let before = &self.text[..declaration.code.start];
        &before[before.trim_end_matches(' ').len()..]
    }

    fn with_name(&self, matches: impl Fn(&str) -> bool) -> Vec<&Declaration> {
        let has_name = |declaration: &Declaration| declaration.names.iter().any(|it| matches(it));
        self.declarations.iter().filter(|declaration| has_name(declaration)).collect()
    }

    fn add_items(&mut self, items: &[Item]) -> Result<()> {
        for item in items {
            match item {
                Item::Fn(function) => {
                    let names = vec![function.sig.ident.to_string()];
                    self.add(item, names)?.mark_as_function(&function.sig);
                }
                Item::Const(constant) => {
                    self.add(item, vec![constant.ident.to_string()])?.end_signature(&constant.ty);
                }
                Item::Type(alias) => {
                    self.add(item, vec![alias.ident.to_string()])?;
                }
                Item::Struct(structure) => self.add_struct(structure)?,
                Item::Enum(enumeration) => self.add_enum(enumeration)?,
                Item::Trait(definition) => self.add_trait(definition)?,
                Item::Impl(block) => self.add_impl(block)?,
                Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                    self.add_items(inner)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_struct(&mut self, structure: &syn::ItemStruct) -> Result<()> {
        let owner = &structure.ident;
        self.add(structure, vec![owner.to_string()])?;
        for field in &structure.fields {
            if let Some(name) = &field.ident {
                self.add(field, vec![format!("{owner}::{name}")])?;
            }
        }
        Ok(())
    }

    fn add_enum(&mut self, enumeration: &syn::ItemEnum) -> Result<()> {
        let owner = &enumeration.ident;
        let is_public = self.add(enumeration, vec![owner.to_string()])?.is_public;
        for variant in &enumeration.variants {
            self.add(variant, vec![format!("{owner}::{}", variant.ident)])?.is_public = is_public;
        }
        Ok(())
    }

    fn add_trait(&mut self, definition: &syn::ItemTrait) -> Result<()> {
        let owner = &definition.ident;
        let is_public = self.add(definition, vec![owner.to_string()])?.is_public;
        for member in &definition.items {
            if let TraitItem::Fn(function) = member {
                let added = self.add(member, vec![format!("{owner}::{}", function.sig.ident)])?;
                added.is_public = is_public;
                added.mark_as_function(&function.sig);
            }
        }
        Ok(())
    }

    fn add_impl(&mut self, block: &ItemImpl) -> Result<()> {
        let mut owners = names_of_impl(block);
        self.add(block, owners.clone())?;
        owners.extend(names_of_type(&block.self_ty));
        let names_of = |member: &syn::Ident| -> Vec<String> {
            owners.iter().map(|owner| format!("{owner}::{member}")).collect()
        };
        for member in &block.items {
            match member {
                ImplItem::Fn(function) => {
                    let added = self.add(member, names_of(&function.sig.ident))?;
                    added.is_public |= block.trait_.is_some();
                    added.mark_as_function(&function.sig);
                }
                ImplItem::Const(constant) => {
                    self.add(member, names_of(&constant.ident))?.end_signature(&constant.ty);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, node: &impl ToTokens, names: Vec<String>) -> Result<&mut Declaration> {
        // Every kind of declaration begins with its attributes, and then its visibility.
        let parse = |input: ParseStream<'_>| {
            let attributes = input.call(Attribute::parse_outer)?;
            let is_public = matches!(input.fork().parse()?, Visibility::Public(_));
            let code = input.parse::<TokenStream>()?.span().byte_range();
            let derives = attributes.iter().filter(|it| it.path().is_ident("derive"));
            Ok(Declaration {
                names,
                is_public,
                is_function: false,
                doc_comment: attributes.iter().filter_map(doc_line).collect(),
                derives: derives.map(|derive| derive.span().byte_range()).collect(),
                with_attributes: node.span().byte_range(),
                signature: code.clone(),
                code,
            })
        };
        let index = self.declarations.len();
        self.declarations.push(parse.parse2(node.to_token_stream())?);
        Ok(&mut self.declarations[index])
    }
}

impl Declaration {
    fn mark_as_function(&mut self, signature: &syn::Signature) {
        self.is_function = true;
        self.end_signature(signature);
    }

    fn end_signature(&mut self, last_part: &impl Spanned) {
        self.signature.end = last_part.span().byte_range().end;
    }
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    if let Meta::NameValue(pair) = &attribute.meta
        && pair.path.is_ident("doc")
        && let Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) = &pair.value
    {
        return Some(format!("{}\n", line.value().trim_start()));
    }
    None
}

fn names_of_impl(block: &ItemImpl) -> Vec<String> {
    let types = names_of_type(&block.self_ty);
    let Some((path, _)) = &block.trait_ else {
        return types.iter().map(|name| format!("impl{name}")).collect();
    };
    let mut names = Vec::new();
    for trait_name in names_of_path(path) {
        names.extend(types.iter().map(|name| format!("impl{trait_name}for{name}")));
    }
    names
}

fn names_of_type(written: &Type) -> Vec<String> {
    match written {
        Type::Path(named) => names_of_path(&named.path),
        Type::Reference(reference) => {
            let sign = if reference.mutability.is_some() { "&mut" } else { "&" };
            names_of_type(&reference.elem).iter().map(|name| format!("{sign}{name}")).collect()
        }
        _ => vec![tokens_of(written)],
    }
}

/// `ops::Index<Cell>` may be named like that, or as `Index<Cell>`, or as `Index`.
fn names_of_path(path: &syn::Path) -> Vec<String> {
    let mut names = vec![tokens_of(path)];
    if let Some(last) = path.segments.last() {
        names.push(tokens_of(last));
        names.push(last.ident.to_string());
    }
    names
}

fn tokens_of(node: &impl ToTokens) -> String {
    without_spaces(&node.to_token_stream().to_string())
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
