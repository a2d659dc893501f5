package layouts

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// SparseStore keeps a set for each component. No set knows about the others.
type SparseStore struct {
	Positions, Velocities Set[scene.Vec2]
	Cold                  Set[float64]
	Tag                   Set[struct{}] // only ids, with no values
}

// A Set is a sparse set: a dense array without holes, and an index that finds an id in it.
type Set[T any] struct {
	Index  []int32 // for each id, its slot in the dense array, or absent
	IDs    []int32 // for each slot, its id
	Values []T     // for each slot, Width values
	Width  int
}

const absent = -1

// sparse walks one set and looks each id up in the other. Here both are in the same
// order, which is the best case. A change of tag touches only the tag's own set.
func sparse(time ecs.Res[ecs.Time], churn ecs.Res[Churn], store ecs.ResMut[SparseStore]) {
	s, delta := store.Get(), time.Get().Delta
	positions, velocities := &s.Positions, &s.Velocities
	for slot, id := range velocities.IDs {
		if found := positions.Index[id]; found != absent {
			position, velocity := &positions.Values[found], velocities.Values[slot]
			position.X = advance(position.X, velocity.X, delta)
			position.Y = advance(position.Y, velocity.Y, delta)
		}
	}
	for _, id := range churn.Get().chosen() {
		if s.Tag.has(id) {
			s.Tag.remove(id)
		} else {
			s.Tag.insert(id)
		}
	}
}

func (s *Set[T]) has(id int32) bool { return int(id) < len(s.Index) && s.Index[id] != absent }

func (s *Set[T]) get(id int32) []T { return s.Values[int(s.Index[id])*s.Width:][:s.Width] }

func (s *Set[T]) insert(id int32, values ...T) {
	for len(s.Index) <= int(id) {
		s.Index = append(s.Index, absent)
	}
	s.Index[id], s.Width = int32(len(s.IDs)), len(values)
	s.IDs, s.Values = append(s.IDs, id), append(s.Values, values...)
}

// remove fills the gap with the last slot, so the array stays dense.
func (s *Set[T]) remove(id int32) {
	gap, last := s.Index[id], len(s.IDs)-1
	moved := s.IDs[last]
	copy(s.get(id), s.get(moved))
	s.IDs[gap], s.Index[moved] = moved, gap
	s.Index[id] = absent
	s.IDs, s.Values = s.IDs[:last], s.Values[:last*s.Width]
}

func (s *SparseStore) add(id int32, p Particle) {
	s.Positions.insert(id, p.Position)
	s.Velocities.insert(id, p.Velocity)
	s.Cold.insert(id, p.Cold...)
	if p.Tagged {
		s.Tag.insert(id)
	}
}

// Particle looks one id up in every set.
func (s *SparseStore) Particle(id int32) Particle {
	return Particle{s.Positions.get(id)[0], s.Velocities.get(id)[0], s.Tag.has(id), s.Cold.get(id)}
}
