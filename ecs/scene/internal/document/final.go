package document

import "slices"

// Final returns the document as it is to be spawned: with its links in order, and
// without the entities that were taken out, or their descendants.
func (d *Document) Final() (*Document, error) {
	if d.Depth == 0 && !slices.ContainsFunc(d.Entities, Entity.takenOut) {
		return d, nil
	}
	sorted := new(*d)
	if err := sorted.sortLinks(); err != nil {
		return nil, err
	}
	omitted := make([]bool, len(d.Entities))
	for i, e := range d.Entities {
		omitted[i] = e.takenOut()
	}
	for _, link := range sorted.Links {
		omitted[link.Child] = omitted[link.Child] || omitted[link.Parent]
	}
	if !slices.Contains(omitted, true) {
		return sorted, nil
	}
	return sorted.without(omitted), nil
}

func (e Entity) takenOut() bool { return e.removed || e.switchedOff }

func (d *Document) without(omitted []bool) *Document {
	out := new(*d)
	out.Entities, out.Links, out.byID = nil, nil, make(map[string]int, len(d.byID))
	moved := slices.Repeat([]int{Omitted}, len(d.Entities))
	for i, e := range d.Entities {
		if !omitted[i] {
			moved[i] = len(out.Entities)
			out.Entities = append(out.Entities, e)
		}
	}
	for id, i := range d.byID {
		out.byID[id] = moved[i]
	}
	for _, link := range d.Links {
		if !omitted[link.Child] {
			out.Links = append(out.Links, Link{moved[link.Child], moved[link.Parent]})
		}
	}
	out.Root = moved[d.Root]
	return out
}
