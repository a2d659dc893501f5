package document

import (
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Some fields mean something only to Estella's editor. They are kept as one object of plain
// data, which is null while it has none, so that a save can write them back.

// editorFields returns those of the fields that the file gives.
func editorFields(fields ...field) (kept value.Value, _ error) {
	for _, f := range fields {
		if !f.into.Exists() {
			continue
		}
		item, err := new(jsonfile.Decoder).Decode(*f.into)
		if err != nil {
			return kept, err
		}
		kept = withField(kept, f.name, item)
	}
	return kept, nil
}

// withEditorFields lays an instance's own over those of its prefab's root. A folder stays ahead
// of metadata, as when it is read, so that a saved scene is saved again with the same bytes.
func withEditorFields(root, instance value.Value) (kept value.Value) {
	for _, name := range []string{"folder", "metadata"} {
		for _, source := range []value.Value{root, instance} {
			if item, ok := source.Field(name); ok {
				kept = withField(kept, name, item)
			}
		}
	}
	return kept
}

func (e *Entity) overrideMetadata(o Override) error {
	if o.MetadataKey == "" {
		return errors.New(`it has no "metadataKey"`)
	}
	item, err := new(jsonfile.Decoder).Decode(o.Value)
	if err != nil {
		return err
	}
	metadata, _ := e.Editor.Field("metadata")
	switch {
	case o.Type == SetMetadata:
		e.Editor = withField(e.Editor, "metadata", withField(metadata, o.MetadataKey, item))
	case metadata.Kind() == value.Object:
		e.Editor = withField(e.Editor, "metadata", withoutField(metadata, o.MetadataKey))
	}
	return nil
}

// withField differs from value.Merge: it replaces the field whole, and letter case counts.
func withField(object value.Value, name string, item value.Value) value.Value {
	var names []string
	var items []value.Value
	for other, kept := range withoutField(object, name).All() {
		names, items = append(names, other), append(items, kept)
	}
	return value.OfObject(append(names, name), append(items, item))
}

func withoutField(object value.Value, name string) value.Value {
	if object.Kind() != value.Object {
		return value.Value{}
	}
	return object.Rewrite(func(other string, item value.Value) (value.Value, bool) { return item, other != name })
}
