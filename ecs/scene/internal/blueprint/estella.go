package blueprint

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// withoutTextureHandle empties a texture that is no name. Estella writes 0 for none.
func withoutTextureHandle(data value.Value) value.Value {
	if texture, ok := data.Field("texture"); ok && (texture.Kind() == value.Number || texture.Kind() == value.Null) {
		return value.Merge(data, nest([]string{"texture"}, value.OfText("")))
	}
	return data
}

// withoutDerived drops the fields of Estella's Transform that WorldTransform holds here.
func withoutDerived(t *storage.Type, data value.Value) value.Value {
	if t.Name != "Transform" {
		return data
	}
	return rewriteFields(data, func(name string, item value.Value) (value.Value, bool) {
		return item, name != "worldPosition" && name != "worldRotation" && name != "worldScale"
	})
}
