// Package loops holds the systems whose machine code TestLoopsAreInlined reads.
package loops

import "github.com/ecs-sandbox/ecs-sandbox/ecs"

type (
	A struct{ X, Y float64 }
	B struct{ X float64 }
	C struct{ X [6]float64 }
	D struct{ X float32 }
	E struct {
		X    float64
		Text string
	}
	F struct{ X int }

	filtered struct {
		ecs.Query2[ecs.Mut[A], B]
		_ ecs.Without[F]
	}
)

func Rows1(query ecs.Query1[ecs.Mut[A]]) {
	for _, row := range query.All() {
		row.Get().X++
	}
}

func Rows2(query filtered) {
	for _, row := range query.All() {
		a, b := row.Get()
		if a.X += b.X; a.X > 100 {
			break
		}
	}
}

func Rows3(query ecs.Query3[ecs.Mut[A], B, C]) {
	for _, row := range query.All() {
		a, b, c := row.Get()
		a.X += b.X * c.X[1]
	}
}

func Rows4(query ecs.Query4[ecs.Mut[A], B, C, ecs.Mut[D]]) {
	for _, row := range query.All() {
		a, b, c, d := row.Get()
		a.X += b.X * c.X[1]
		d.X++
	}
}

func Rows5(query ecs.Query5[ecs.Mut[A], B, C, D, E]) {
	for _, row := range query.All() {
		a, b, c, d, e := row.Get()
		a.X += b.X*c.X[1] + float64(d.X)*e.X
	}
}

func Rows6(query ecs.Query6[ecs.Mut[A], B, C, D, E, ecs.Mut[F]]) {
	for _, row := range query.All() {
		a, b, c, d, e, f := row.Get()
		a.X += b.X*c.X[1] + float64(d.X)*e.X
		f.X++
	}
}

func RowsWithLookups(query ecs.Query1[ecs.Mut[A]], world *ecs.World) {
	for e, row := range query.All() {
		if b, ok := ecs.TryGet[B](world, e); ok && ecs.Has[F](world, e) {
			row.Get().X += b.X + ecs.Get[E](world, e).X
		}
	}
}
