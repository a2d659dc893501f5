package document

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func (d *Document) isVariant() bool { return d.base.Text() != "" }

// extend puts a base's entities and overrides before those of its variant d. An entity
// of d takes the place of the one with its id.
func (d *Document) extend(base *Document) error {
	switch own, inherited := ID(d.rootID.Scalar()), ID(base.rootID.Scalar()); {
	case d.rootID.Kind() == value.Null:
		d.rootID = base.rootID
	case inherited != "" && own != inherited:
		return d.rootID.Errorf("a variant has the root of its base, which is %.40q. Write that, or leave it out", inherited)
	}
	inherited := slices.DeleteFunc(base.overrides, func(o Override) bool { return d.replaces(o.Target) })
	d.overrides = append(inherited, d.overrides...)
	for _, e := range d.Entities {
		if i, ok := base.Find(e.ID); ok {
			base.Entities[i] = e
		} else if _, err := base.add(e, e.Node); err != nil {
			return err
		}
	}
	d.Entities, d.byID, d.Depth = base.Entities, base.byID, base.Depth+1
	d.Relations = append(base.Relations, d.Relations...)
	d.takeRemarks(base)
	return nil
}

// replaces reports whether the variant has its own entity for an override's target.
func (d *Document) replaces(target string) bool {
	if target == "" {
		target = ID(d.rootID.Scalar())
	}
	outermost, _, _ := strings.Cut(target, "/")
	_, found := d.Find(outermost)
	return found
}
