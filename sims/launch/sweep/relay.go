package sweep

import "context"

// maxHeldBytes is how much a run may hold back before it has to wait for its turn.
const maxHeldBytes = 8 << 20

// A relay puts what the runs report in the plan's order. Each run has one. The run whose
// turn it is reports at once, and a later one holds its reports back.
type relay struct {
	// turn is closed when the run before has reported everything, and next when this one has.
	turn <-chan struct{}
	next chan struct{}

	held      []func() error
	heldBytes int
}

// firstRelay has its turn from the start.
func firstRelay() *relay {
	turn := make(chan struct{})
	close(turn)
	return &relay{turn: turn, next: make(chan struct{})}
}

func (r *relay) following() *relay { return &relay{turn: r.next, next: make(chan struct{})} }

// hold adds a report, which takes about that much memory.
func (r *relay) hold(bytes int, report func() error) {
	r.held, r.heldBytes = append(r.held, report), r.heldBytes+bytes
}

// offer makes the reports if the turn has come. It waits for that only if too much is held.
func (r *relay) offer(ctx context.Context) error {
	select {
	case <-r.turn:
	default:
		if r.heldBytes < maxHeldBytes {
			return nil
		}
	}
	return r.deliver(ctx)
}

// deliver waits for the turn, and makes the reports.
func (r *relay) deliver(ctx context.Context) error {
	select {
	case <-r.turn:
	case <-ctx.Done():
	}
	err := ctx.Err()
	for i := 0; err == nil && i < len(r.held); i++ {
		err = r.held[i]()
	}
	clear(r.held)
	r.held, r.heldBytes = r.held[:0], 0
	return err
}

// passOn gives the turn to the following relay.
func (r *relay) passOn() { close(r.next) }
