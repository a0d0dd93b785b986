//! A JSON Schema for definition files, generated from the types that read them.

use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

use super::{Defs, Guide, Keymap, Rules, WorldDef};

/// One schema serves every file, since any file may hold any table.
pub fn schema(defs: &Defs) -> Value {
    // A mod names only the fields that it changes.
    let nothing_required = RecursiveTransform(|schema: &mut Schema| _ = schema.remove("required"));
    let mut generator = SchemaSettings::draft07().with_transform(nothing_required).into_generator();
    let (mut tables, entries) = defs.names.in_force(|| {
        let (rules, world) = (generator.subschema_for::<Rules>(), generator.subschema_for::<WorldDef>());
        (
            json!({ "rules": rules, "world": world, "keys": generator.subschema_for::<Keymap>(), "guide": generator.subschema_for::<Guide>() }),
            Defs::entry_schemas(&mut generator),
        )
    });
    let mut definitions = Value::Object(generator.take_definitions(true));
    for (table, entry) in entries {
        let name =
            entry.get("$ref").and_then(Value::as_str).and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        definitions[name]["properties"]["extends"] =
            json!({ "type": "string", "description": "The entry that this one starts from." });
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
