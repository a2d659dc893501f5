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
