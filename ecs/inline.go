package ecs

// Rows and lookups are as fast as slices only while the compiler inlines them into
// the system that uses them. This file talks it into that, and TestLoopsAreInlined
// notices if it stops.

// inline gets a body inlined that is over the compiler's budget, since it charges
// little for calling a parameter.
func inline(body func()) { body() }

// The compiler offers a sim's package only those functions of reflect and of the
// engine's inner packages that it has inlined in this one. Nothing else here
// instantiates the generic code that needs them.
var _ = func(w *World, query Query1[Mut[Name]]) {
	for e, row := range query.All() {
		*row.Get() = Get[Name](w, e)
	}
}
