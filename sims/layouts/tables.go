package layouts

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// TableStore keeps a table for each set of components, as the engine does. Here there
// are two sets: without the tag, and with it.
type TableStore struct {
	Plain, Tagged Table
	Places        []Place // by id
	ColdWidth     int     // the numbers in one row of a Cold column
}

// A Table has a column for each component, and a row for each particle.
type Table struct {
	IDs                   []int32
	Positions, Velocities []scene.Vec2
	Cold                  []float64
}

// A Place says which table a particle is in, and which row.
type Place struct {
	Tagged bool
	Row    int32
}

// tables reads two columns from end to end, and uses every byte that it fetches. A
// change of tag is costly: the whole row moves to the other table, cold bytes and all.
func tables(time ecs.Res[ecs.Time], churn ecs.Res[Churn], store ecs.ResMut[TableStore]) {
	s, delta := store.Get(), time.Get().Delta
	for _, table := range []*Table{&s.Plain, &s.Tagged} {
		positions := table.Positions
		for row, velocity := range table.Velocities {
			position := &positions[row]
			position.X = advance(position.X, velocity.X, delta)
			position.Y = advance(position.Y, velocity.Y, delta)
		}
	}
	for _, id := range churn.Get().chosen() {
		old, particle := s.Places[id], s.Particle(id)
		particle.Tagged = !particle.Tagged
		s.Places[id] = s.appendRow(id, particle)
		s.removeRow(old)
	}
}

func (s *TableStore) table(tagged bool) *Table {
	if tagged {
		return &s.Tagged
	}
	return &s.Plain
}

func (s *TableStore) cold(t *Table, row int32) []float64 {
	return t.Cold[int(row)*s.ColdWidth:][:s.ColdWidth]
}

func (s *TableStore) appendRow(id int32, p Particle) Place {
	t := s.table(p.Tagged)
	t.IDs = append(t.IDs, id)
	t.Positions = append(t.Positions, p.Position)
	t.Velocities = append(t.Velocities, p.Velocity)
	t.Cold = append(t.Cold, p.Cold...)
	return Place{p.Tagged, int32(len(t.IDs) - 1)}
}

// removeRow fills the gap with the last row, so the columns never have holes.
func (s *TableStore) removeRow(gap Place) {
	t := s.table(gap.Tagged)
	last := int32(len(t.IDs) - 1)
	if row := gap.Row; row != last {
		t.IDs[row], t.Positions[row], t.Velocities[row] = t.IDs[last], t.Positions[last], t.Velocities[last]
		copy(s.cold(t, row), s.cold(t, last))
		s.Places[t.IDs[row]] = gap
	}
	t.IDs, t.Positions, t.Velocities = t.IDs[:last], t.Positions[:last], t.Velocities[:last]
	t.Cold = t.Cold[:int(last)*s.ColdWidth]
}

func (s *TableStore) add(id int32, p Particle) {
	s.ColdWidth = len(p.Cold)
	s.Places = append(s.Places, s.appendRow(id, p))
}

// Particle reads one row.
func (s *TableStore) Particle(id int32) Particle {
	place := s.Places[id]
	t := s.table(place.Tagged)
	return Particle{t.Positions[place.Row], t.Velocities[place.Row], place.Tagged, s.cold(t, place.Row)}
}
