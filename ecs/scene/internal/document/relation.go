package document

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
)

// MaxRelations is the limit of links that a document can have.
const MaxRelations = 10_000_000

// A Relation is one item of "relations": a link from one entity to another.
type Relation struct {
	Node, Type     jsonfile.Node
	source, target jsonfile.Node
	scope          *Scope
}

func (d *Document) readRelations(items jsonfile.Node) error {
	for item := range items.Items() {
		r := Relation{Node: item}
		if err := d.read(item, "a relation", []field{{"type", &r.Type, text}, {"source", &r.source, scalar}, {"target", &r.target, scalar}}); err != nil {
			return err
		}
		if strings.TrimSpace(r.Type.Text()) == "" || !r.source.Exists() || !r.target.Exists() {
			return item.Errorf(`a relation needs all three of its fields. Write it as {"type": "Targets", "source": 1, "target": 2}`)
		}
		if err := d.addRelation(r, item); err != nil {
			return err
		}
	}
	return nil
}

func (d *Document) addRelation(r Relation, at jsonfile.Node) error {
	if len(d.Relations) == MaxRelations {
		return at.Errorf("the file has more than the limit of %d relations. Split it", MaxRelations)
	}
	d.Relations = append(d.Relations, r)
	return nil
}

// Ends returns the indexes of a relation's two entities. Either may be [Omitted].
func (d *Document) Ends(r Relation) (source, target int, err error) {
	var ends [2]int
	for i, id := range []jsonfile.Node{r.source, r.target} {
		var found bool
		ends[i], found = d.Resolve(r.scope, id.Scalar())
		if !found {
			return 0, 0, id.Errorf("%.40s is not in this file. Give the id of an entity that is", id.Scalar())
		}
	}
	return ends[0], ends[1], nil
}
