//! Which fields a table has and needs, and which of them are lists or tables. Serde can tell of only one at a time.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;
use toml::de::DeValue;

use super::{
    source::{Review, Span},
    spelling::near_miss,
    tree::{self, Node},
};

/// A type's JSON Schema, with nothing left to look up.
pub struct Shape(Value);

impl Shape {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        Self(settings.into_generator().into_root_schema_for::<T>().to_value())
    }

    /// The fields of the table at `path`. `None` if its keys are free, as the items of a cost are.
    pub fn fields_at(&self, path: &[&str]) -> Option<Vec<&str>> {
        let table = path.iter().fold(&self.0, |schema, key| field(schema, key));
        Some(table["properties"].as_object()?.keys().map(String::as_str).collect())
    }

    /// Complains of every missing field, and of each value of the wrong shape. Returns the places of those values.
    pub fn check(&self, node: &Node, heading: &str, review: &mut Review) -> Vec<Span> {
        let mut walk = Walk { review, heading, whole: node.span(), misshapen: Vec::new() };
        walk.visit(&self.0, node, "");
        walk.misshapen
    }
}

fn field<'a>(table: &'a Value, key: &str) -> &'a Value {
    table["properties"].get(key).unwrap_or(&table["additionalProperties"])
}

fn allows(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|it| it == kind))
}

struct Walk<'a, 'b> {
    review: &'a mut Review<'b>,
    heading: &'a str,
    whole: Span,
    misshapen: Vec<Span>,
}

impl Walk<'_, '_> {
    /// `path` ends in a dot, unless it is empty.
    fn visit(&mut self, schema: &Value, node: &Node, path: &str) {
        if self.review.is_full() {
            return;
        }
        if let Some(complaint) = wrong_shape(schema, node, path.trim_end_matches('.')) {
            self.review.complain(node.span(), complaint);
            return self.misshapen.push(node.span());
        }
        match node.get_ref() {
            DeValue::Array(items) => {
                for item in items {
                    self.visit(&schema["items"], item, path);
                }
            }
            DeValue::Table(_) => {
                self.require_fields(schema, node, path);
                for (key, value) in tree::fields(node) {
                    self.visit(field(schema, key), value, &format!("{path}{key}."));
                }
            }
            _ => {}
        }
    }

    fn require_fields(&mut self, schema: &Value, table: &Node, path: &str) {
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut missing: Vec<&str> = required.filter(|&key| table.get_ref().get(key).is_none()).collect();
        for (key, _) in tree::fields(table).filter(|&(key, _)| schema["properties"].get(key).is_none()) {
            let meant = near_miss(key, &missing);
            missing.retain(|&missing| Some(missing) != meant);
        }
        let named: Vec<_> = missing.iter().map(|key| format!("`{path}{key}`")).collect();
        let noun = if named.len() == 1 { "field" } else { "fields" };
        // A table that lies in a lower file was whole until the entry was last changed.
        let span = if table.span().start < self.whole.start { self.whole.clone() } else { table.span() };
        if !named.is_empty() {
            self.review.complain(span, format!("missing {noun} {} in [{}]", named.join(", "), self.heading));
        }
    }
}

fn wrong_shape(schema: &Value, node: &Node, path: &str) -> Option<String> {
    let (wants_a_table, wants_a_list) = (allows(schema, "object"), allows(schema, "array"));
    match node.get_ref() {
        DeValue::Boolean(false) if allows(schema, "null") && !allows(schema, "boolean") => {
            Some(format!("to take `{path}` away, write `unset = [\"{path}\"]`"))
        }
        DeValue::Table(_) if wants_a_table => None,
        DeValue::Array(_) if wants_a_list => None,
        _ if wants_a_table => {
            let example = schema["properties"].as_object().and_then(|fields| fields.keys().next());
            let example = example.map_or("name", String::as_str);
            Some(format!("`{path}` takes a table, as in `{{ {example} = ... }}`; a heading has single brackets"))
        }
        DeValue::Table(_) if wants_a_list && allows(&schema["items"], "object") => {
            Some(format!("`{path}` is a list: write `[{{ ... }}]`, or give its heading double brackets"))
        }
        _ if wants_a_list => Some(format!("`{path}` is a list, and needs square brackets even for one")),
        _ => None,
    }
}
