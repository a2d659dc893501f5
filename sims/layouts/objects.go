package layouts

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// ObjectStore keeps one record for each particle, in the order of their ids:
//
//	x y vx vy tag cold… | x y vx vy tag cold… | …
//
// It is an array of structs, written as numbers so that cold can have any size.
type ObjectStore struct {
	Numbers []float64
	Stride  int // the numbers in one record
}

// These are the places in a record. The tag is 0 or 1.
const (
	atX = iota
	atY
	atVelocityX
	atVelocityY
	atTag
	atCold
)

// objects uses four numbers of each record. But memory comes in lines of 64 bytes, so
// cold bytes come along. A change of tag is cheap: it writes one number.
func objects(time ecs.Res[ecs.Time], churn ecs.Res[Churn], store ecs.ResMut[ObjectStore]) {
	s, delta := store.Get(), time.Get().Delta
	numbers, stride := s.Numbers, s.Stride
	for start := 0; start < len(numbers); start += stride {
		hot := numbers[start : start+atTag]
		hot[atX] = advance(hot[atX], hot[atVelocityX], delta)
		hot[atY] = advance(hot[atY], hot[atVelocityY], delta)
	}
	for _, id := range churn.Get().chosen() {
		record := s.record(id)
		record[atTag] = 1 - record[atTag]
	}
}

func (s *ObjectStore) record(id int32) []float64 { return s.Numbers[int(id)*s.Stride:][:s.Stride] }

func (s *ObjectStore) add(p Particle) {
	tag := 0.0
	if p.Tagged {
		tag = 1
	}
	s.Stride = atCold + len(p.Cold)
	s.Numbers = append(s.Numbers, p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y, tag)
	s.Numbers = append(s.Numbers, p.Cold...)
}

// Particle reads one record.
func (s *ObjectStore) Particle(id int32) Particle {
	record := s.record(id)
	return Particle{
		Position: scene.Vec2{X: record[atX], Y: record[atY]},
		Velocity: scene.Vec2{X: record[atVelocityX], Y: record[atVelocityY]},
		Tagged:   record[atTag] == 1,
		Cold:     record[atCold:],
	}
}
