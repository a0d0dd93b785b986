//! A JSON Schema for definition files, generated from the types that read them.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{Defs, Guide, Keymap, Rules, Society, TABLES, WorldDef, heading::Heading};

/// One schema serves every file, since any file may hold any table.
pub fn schema(defs: &Defs) -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let (mut tables, entries) = defs.names.in_force(|| {
        let singles = json!({
            "mod": generator.subschema_for::<Heading>(),
            "rules": generator.subschema_for::<Rules>(),
            "world": generator.subschema_for::<WorldDef>(),
            "keys": generator.subschema_for::<Keymap>(),
            "society": generator.subschema_for::<Society>(),
            "guide": generator.subschema_for::<Guide>(),
        });
        (singles, Defs::entry_schemas(&mut generator))
    });
    let mut definitions = generator.take_definitions(true);
    for (name, definition) in &mut definitions {
        if name == "Heading" {
            definition["properties"]["clears"]["items"] = json!({ "enum": TABLES });
        } else {
            allow_patches(definition);
        }
    }
    for single in ["Rules", "WorldDef", "Keymap", "Guide", "Society"] {
        if let Some(fields) = definitions[single]["properties"].as_object_mut() {
            fields.remove("remove");
        }
    }
    let mut definitions = Value::Object(definitions);
    for (table, entry) in entries {
        let name =
            entry.get("$ref").and_then(Value::as_str).and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let fields = &mut definitions[name]["properties"];
        fields["extends"] = json!({ "type": "string", "description": "The entry that this one starts from." });
        fields["was"] = names("The names that it had before, which saves and other files may still use.");
        tables[table] = json!({ "type": "object", "additionalProperties": entry });
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Haulstead definitions",
        "type": "object",
        "additionalProperties": false,
        "properties": tables,
        "definitions": definitions,
    })
}

fn names(description: &str) -> Value {
    json!({ "description": description, "type": ["string", "array"], "items": { "type": "string" } })
}

/// A mod names only the fields that it changes, may take some away, and may edit a list in place of replacing it.
fn allow_patches(schema: &mut Value) {
    if schema["type"] == "array" {
        let list = schema.take();
        let added = json!({ "anyOf": [list, list["items"]] });
        let edit =
            json!({ "type": "object", "additionalProperties": false, "properties": { "add": added, "remove": true } });
        *schema = json!({ "description": list["description"].as_str().unwrap_or_default(), "anyOf": [list, edit] });
    } else if let Some(table) =
        schema.as_object_mut().filter(|schema| schema.get("type").is_some_and(|it| it == "object"))
    {
        table.remove("required");
        for field in
            table.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(|it| it.values_mut())
        {
            allow_patches(field);
        }
        schema["properties"]["unset"] = names("Fields that go back to absent.");
        schema["properties"]["remove"] = json!({ "type": "boolean", "description": "Removes it altogether." });
    }
}
