package core

// Room returns the error that queueing that many spawns would end in, so that a
// group of entities can be spawned whole or not at all.
func (c *Commands) Room(entities int) error {
	switch w := c.world; {
	case w.parallel:
		return errParallel
	case w.store.Pool.Alive+c.unborn+entities > w.app.config.MaxEntities:
		return w.noRoom()
	}
	return nil
}
