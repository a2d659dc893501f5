package command

// Plot plots some Expressions, with commas between them, on one scale. Off removes them instead.
// Without Expressions it lists the plots, or with Off removes them all.
type Plot struct {
	Expressions string
	Off         bool
}

func (c Plot) String() string { return line("plot", choose(c.Off, "off", ""), c.Expressions) }
