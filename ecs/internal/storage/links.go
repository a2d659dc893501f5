package storage

import (
	"cmp"
	"iter"
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// RelationRules say how the links of one relation behave.
type RelationRules struct {
	// Exclusive lets a source have one target at most. A new one replaces the old.
	Exclusive bool
	// Acyclic makes a link that closes a cycle an error.
	Acyclic bool
	// DespawnWithTarget despawns a source along with its target. Otherwise only the link goes.
	DespawnWithTarget bool
}

// A Link leads from a source to a target.
type Link struct{ Source, Target entity.Entity }

// Links holds the links of one relation. They are outside the tables, so that a
// thousand targets do not make a thousand archetypes.
//
// Entities are found by their index, in pages. A snapshot shares the pages, and the
// running world copies a shared page before it writes to it.
type Links struct {
	Type  *Type
	pages []*linkPage
}

const linkPageSize = 64

type linkPage struct {
	ends [linkPageSize]linkEnds
	// frozen is set once a snapshot has the page.
	frozen bool
	share  share
}

// linkEnds lists the other ends of one entity's links, in the order linked. The items
// of these slices never change, because a snapshot or a system may be reading them.
type linkEnds struct {
	targets, sources []entity.Entity
	// serials says, for each source, how many links had been made before its own.
	serials []uint64
}

var noLinks linkEnds

// Relations returns the links of every relation that has had any.
func (s *Store) Relations() []*Links { return s.relations }

// links returns the links of a relation, or nil if it has never had any.
func (s *Store) links(relation *Type) *Links {
	for _, links := range s.relations {
		if links.Type == relation {
			return links
		}
	}
	return nil
}

// ends returns an entity's links, to read. A dead entity has none.
func (s *Store) ends(relation *Type, e entity.Entity) *linkEnds {
	links, page := s.links(relation), int(e.Index()/linkPageSize)
	if links == nil || page >= len(links.pages) || links.pages[page] == nil || s.Pool.Find(e) == nil {
		return &noLinks
	}
	return &links.pages[page].ends[e.Index()%linkPageSize]
}

// endsToWrite returns an entity's links, in a page that no snapshot has.
func (l *Links) endsToWrite(e entity.Entity) *linkEnds {
	at := int(e.Index() / linkPageSize)
	if missing := at + 1 - len(l.pages); missing > 0 {
		l.pages = append(l.pages, make([]*linkPage, missing)...)
	}
	if page := l.pages[at]; page == nil {
		l.pages[at] = &linkPage{}
	} else if page.frozen {
		l.pages[at] = page.thaw()
	}
	return &l.pages[at].ends[e.Index()%linkPageSize]
}

// thaw returns a copy of a frozen page that can be written. It clips the slices, so that
// appending to one cannot write into memory that a snapshot has.
func (p *linkPage) thaw() *linkPage {
	page := &linkPage{}
	for i, ends := range &p.ends {
		page.ends[i] = linkEnds{slices.Clip(ends.targets), slices.Clip(ends.sources), slices.Clip(ends.serials)}
	}
	return page
}

// Targets returns what an entity is linked to. The caller must not change the slice.
func (s *Store) Targets(relation *Type, source entity.Entity) []entity.Entity {
	return slices.Clip(s.ends(relation, source).targets)
}

// Sources returns what is linked to an entity. The caller must not change the slice.
func (s *Store) Sources(relation *Type, target entity.Entity) []entity.Entity {
	return slices.Clip(s.ends(relation, target).sources)
}

// Linked reports whether a link exists. It searches from the end that has fewer.
func (s *Store) Linked(relation *Type, source, target entity.Entity) bool {
	targets, sources := s.ends(relation, source).targets, s.ends(relation, target).sources
	if len(targets) <= len(sources) {
		return slices.Contains(targets, target)
	}
	return slices.Contains(sources, source)
}

// Link adds a link that does not exist yet, between two live entities.
func (s *Store) Link(relation *Type, source, target entity.Entity) {
	links := s.links(relation)
	if links == nil {
		links = &Links{Type: relation}
		s.relations = append(s.relations, links)
	}
	from, to := links.endsToWrite(source), links.endsToWrite(target)
	from.targets = append(from.targets, target)
	to.sources, to.serials = append(to.sources, source), append(to.serials, s.linksMade)
	s.linksMade++
}

// Unlink removes a link that exists.
func (s *Store) Unlink(relation *Type, source, target entity.Entity) {
	links := s.links(relation)
	from, to := links.endsToWrite(source), links.endsToWrite(target)
	from.targets = Without(from.targets, IndexOf(from.targets, target))
	at := IndexOf(to.sources, source)
	to.sources, to.serials = Without(to.sources, at), Without(to.serials, at)
}

// IndexOf is slices.Index, but looks at the last entity first. With [Without], that
// lets a long list be emptied from either end in linear time.
func IndexOf(entities []entity.Entity, e entity.Entity) int {
	if last := len(entities) - 1; last >= 0 && entities[last] == e {
		return last
	}
	return slices.Index(entities, e)
}

// Without returns a list without one item. It leaves the old list as it is, because
// a system may be ranging over it.
func Without[T any](items []T, at int) []T {
	switch {
	case len(items) == 1:
		return nil
	case at == 0:
		return items[1:]
	case at == len(items)-1:
		return slices.Clip(items[:at])
	}
	return slices.Concat(items[:at], items[at+1:])
}

// A RelationLink is a link with its relation.
type RelationLink struct {
	Relation *Type
	Link
	// serial says how many links had been made before this one.
	serial uint64
}

func oldestFirst(a, b RelationLink) int { return cmp.Compare(a.serial, b.serial) }

// appendIncoming appends the links that lead to target, whose ends these are.
func (e *linkEnds) appendIncoming(links []RelationLink, relation *Type, target entity.Entity) []RelationLink {
	for i, source := range e.sources {
		links = append(links, RelationLink{relation, Link{source, target}, e.serials[i]})
	}
	return links
}

// EveryLink returns the links of all relations, in the order made. Making them again
// in that order gives a world that goes on in the same way.
func (s *Store) EveryLink() []RelationLink { return s.inOrderMade(s.relations...) }

// AllLinks returns the links of one relation, in the order made.
func (s *Store) AllLinks(relation *Type) (all []Link) {
	for _, link := range s.inOrderMade(cmp.Or(s.links(relation), &Links{})) {
		all = append(all, link.Link)
	}
	return all
}

func (s *Store) inOrderMade(relations ...*Links) (all []RelationLink) {
	for _, links := range relations {
		for index, ends := range links.allEnds() {
			all = ends.appendIncoming(all, links.Type, s.Pool.Living(index))
		}
	}
	slices.SortFunc(all, oldestFirst)
	return all
}

// Dependants returns the sources that are despawned with an entity, in the order linked.
func (s *Store) Dependants(target entity.Entity) (sources []entity.Entity) {
	var incoming []RelationLink
	for _, links := range s.relations {
		if links.Type.Rules.DespawnWithTarget {
			incoming = s.ends(links.Type, target).appendIncoming(incoming, links.Type, target)
		}
	}
	slices.SortFunc(incoming, oldestFirst)
	for _, link := range incoming {
		sources = append(sources, link.Source)
	}
	return sources
}

// allEnds yields the links of each index that has a page.
func (l *Links) allEnds() iter.Seq2[int, *linkEnds] {
	return func(yield func(int, *linkEnds) bool) {
		for at, page := range l.pages {
			for i := 0; page != nil && i < linkPageSize; i++ {
				if !yield(at*linkPageSize+i, &page.ends[i]) {
					return
				}
			}
		}
	}
}

// ChangedSources yields the live entities whose targets may differ in an earlier
// store, where the relation is oldRelation. It skips the pages that the two share.
func (s *Store) ChangedSources(relation *Type, old *Store, oldRelation *Type) iter.Seq[entity.Entity] {
	pages, oldPages := cmp.Or(s.links(relation), &Links{}).pages, cmp.Or(old.links(oldRelation), &Links{}).pages
	return func(yield func(entity.Entity) bool) {
		for at := range max(len(pages), len(oldPages)) {
			if at < min(len(pages), len(oldPages)) && pages[at] == oldPages[at] {
				continue
			}
			for i := range linkPageSize {
				if e := s.Pool.Living(at*linkPageSize + i); e != 0 && !yield(e) {
					return
				}
			}
		}
	}
}

func freezeLinks(relations []*Links) []*Links {
	for _, links := range relations {
		for _, page := range links.pages {
			if page == nil || page.frozen {
				continue
			}
			page.frozen, page.share.bytes = true, int(unsafe.Sizeof(*page))
			for i := range page.ends {
				ends := &page.ends[i]
				page.share.bytes += sizeOfSlice(ends.targets) + sizeOfSlice(ends.sources) + sizeOfSlice(ends.serials)
			}
		}
	}
	return cloneLinks(relations)
}

// cloneLinks copies the lists of pages, which must all be frozen.
func cloneLinks(relations []*Links) (clones []*Links) {
	for _, links := range relations {
		clones = append(clones, &Links{links.Type, slices.Clone(links.pages)})
	}
	return clones
}

func (l *Links) hold(by int) int {
	bytes := by * sizeOfSlice(l.pages)
	for _, page := range l.pages {
		if page != nil {
			bytes += page.share.hold(by)
		}
	}
	return bytes
}
