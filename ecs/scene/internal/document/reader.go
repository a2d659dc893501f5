package document

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/assets"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Reader reads documents, and expands the prefabs in them.
type Reader struct {
	files   *assets.Folder
	prefabs map[string]*Document
	// open lists the prefabs that are being read, outermost first.
	open []string
}

// NewReader returns a reader that finds prefabs among files.
func NewReader(files *assets.Folder) *Reader {
	return &Reader{files: files, prefabs: map[string]*Document{}}
}

// Scene reads a file of either kind. It need not have a root.
func (r *Reader) Scene(name string, data []byte) (*Document, error) {
	d, err := r.parseWithBase(name, data)
	if err != nil {
		return nil, err
	}
	return r.expand(d, d.isVariant())
}

// Prefab reads a prefab. The result is shared, so change only a [Document.Clone].
func (r *Reader) Prefab(name string) (*Document, error) {
	if d := r.prefabs[name]; d != nil {
		return d, nil
	}
	r.open = append(r.open, name)
	defer r.close()
	d, err := r.parseFile(name)
	if err == nil {
		d, err = r.expand(d, true)
	}
	if err != nil {
		return nil, err
	}
	if d.Depth > MaxDepth {
		return nil, tooDeep(d.Top)
	}
	r.prefabs[name] = d
	return d, nil
}

func (r *Reader) close() { r.open = r.open[:len(r.open)-1] }

// canOpen refuses a reference to a prefab if following it would never end.
func (r *Reader) canOpen(name string, reference jsonfile.Node) error {
	if first := slices.Index(r.open, name); first >= 0 {
		return reference.Errorf("these prefabs contain each other: %s → %s. Remove one of the references", strings.Join(r.open[first:], " → "), name)
	}
	if len(r.open) > MaxDepth {
		return tooDeep(reference)
	}
	return nil
}

func tooDeep(at jsonfile.Node) error {
	return at.Errorf("prefabs contain or extend each other deeper than the limit of %d levels. Flatten them", MaxDepth)
}

func (r *Reader) parseFile(name string) (*Document, error) {
	data, err := r.files.Read(name)
	if err != nil {
		return nil, err
	}
	return r.parseWithBase(name, data)
}

// parseWithBase parses a file and, if it is a variant, merges it with its base.
func (r *Reader) parseWithBase(name string, data []byte) (*Document, error) {
	d, err := parse(name, data)
	if err != nil || !d.isVariant() {
		return d, err
	}
	baseName, err := r.files.Find(d.base.Text(), name)
	if err != nil {
		return nil, d.base.Errorf("%v", err)
	}
	if err := r.canOpen(baseName, d.base); err != nil {
		return nil, err
	}
	r.open = append(r.open, baseName)
	defer r.close()
	base, err := r.parseFile(baseName)
	if err != nil {
		return nil, err
	}
	return d, d.extend(base)
}

// expand links a parsed document, expands its instances and applies its own overrides.
func (r *Reader) expand(d *Document, needsRoot bool) (_ *Document, err error) {
	if err := d.link(); err != nil {
		return nil, err
	}
	if needsRoot {
		if d.Root, err = d.findRoot(); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(d.Entities, func(e Entity) bool { return e.instance != nil }) {
		if d, err = r.expandInstances(d); err != nil {
			return nil, err
		}
	}
	if d.isVariant() {
		d.applyOverrides(d.overrides, group{root: d.Root})
	}
	return d, nil
}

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
		if i, ok := base.byID[e.ID]; ok {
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
	_, found := d.byID[outermost]
	return found
}
