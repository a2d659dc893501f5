package value

// Dynamic is the cell of a type that was defined at run time, and so has no fixed
// schema. It holds a plain Value until a script wants an object of its own to
// write to; from then on that object is the truth.
type Dynamic struct {
	Plain Value
	Live  Live
}

// Live is data that a script's runtime owns and may change at any time.
type Live interface {
	// Value returns a copy of the data as it is now.
	Value() Value
	// Equal is Value().Equal(v), without making the copy.
	Equal(v Value) bool
	// Assign makes the data equal to v, and keeps what a Value cannot express.
	Assign(v Value)
}

// Value returns what the cell holds now.
func (d *Dynamic) Value() Value {
	if d.Live != nil {
		return d.Live.Value()
	}
	return d.Plain
}

// hashed returns what a sum of that depth covers. A runtime with a method Hashed is spared
// copying all of a large value for the part that version 1 covers.
func (d *Dynamic) hashed(depth Depth) Value {
	if live, ok := d.Live.(interface{ Hashed() Value }); ok && depth == Version1 {
		return live.Hashed()
	}
	return d.Value()
}

func (d *Dynamic) equal(other *Dynamic) bool {
	if d.Live != nil {
		return d.Live.Equal(other.Value())
	}
	return d.Plain.Equal(other.Value())
}
