package document

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A Scope says which entities the ids in some data mean. The entities of an instance
// get their ids behind a prefix, so that "gun" in the instance "7" becomes "7/gun".
type Scope struct {
	// prefix leads to the entities of the prefab.
	prefix string
	// outer is set for data that an override gave. It leads to the entities of the
	// file that holds the override.
	outer *Scope
}

// under returns the scope once its document has become an instance with that prefix.
func (s *Scope) under(prefix string) *Scope {
	switch {
	case s == nil:
		return &Scope{prefix: prefix}
	case s.outer == nil:
		return &Scope{prefix: prefix + s.prefix}
	}
	return &Scope{prefix + s.prefix, s.outer.under(prefix)}
}

// Resolve returns the index of the entity that an id means, which may be [Omitted].
// An override can mean one inside its instance or outside. Prefabs write their ids as
// text and scenes as numbers, so that decides where to look first.
func (d *Document) Resolve(scope *Scope, id value.Value) (int, bool) {
	var prefixes []string
	switch {
	case scope == nil:
		prefixes = []string{""}
	case scope.outer == nil:
		prefixes = []string{scope.prefix}
	case id.Kind() == value.Number:
		prefixes = []string{scope.outer.prefix, scope.prefix}
	default:
		prefixes = []string{scope.prefix, scope.outer.prefix}
	}
	for _, prefix := range prefixes {
		if i, ok := d.byID[prefix+ID(id)]; ok {
			return i, true
		}
	}
	return 0, false
}
