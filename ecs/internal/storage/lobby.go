package storage

// A running system may hold pointers into columns, and a column that grows moves.
// So an entity that must exist at once, in the middle of a system, waits in a
// lobby: a twin of its table that has all its room from the start.

const (
	firstLobbySeats = 16
	// Larger lobbies give their memory back after use.
	keptLobbySeats = 1024
)

// Lobby returns a twin of home with a free seat, which the caller must fill.
func (s *Store) Lobby(home *Table) *Table {
	lobby := s.lobbyWithRoom(home)
	if lobby.Len() == 0 {
		if cap(lobby.Entities) < lobby.seats {
			lobby.resize(lobby.seats)
		}
		s.lobbies = append(s.lobbies, lobby)
	}
	lobby.Arrivals = append(lobby.Arrivals, s.waiting)
	s.waiting++
	return lobby
}

func (s *Store) lobbyWithRoom(home *Table) *Table {
	for _, lobby := range home.lobbies {
		if lobby.Len() < lobby.seats {
			return lobby
		}
	}
	layout := *home.Layout
	layout.Index, layout.seats = len(s.Tables), firstLobbySeats<<len(home.lobbies)
	return s.addTable(&layout)
}

// Waiting returns the number of entities in lobbies.
func (s *Store) Waiting() int { return s.waiting }

// Settle moves every waiting entity home, in order of arrival.
func (s *Store) Settle() {
	for _, lobby := range s.lobbies {
		home := s.Tables[lobby.Home]
		for row, e := range lobby.Entities {
			s.makeRoom(home)
			seat(e, s.Pool.At(e), home)
			for i, column := range home.Columns {
				column.extendFrom(lobby.Columns[i], row)
			}
		}
		lobby.empty()
	}
	s.lobbies, s.waiting = s.lobbies[:0], 0
}

func (t *Table) empty() {
	t.Entities, t.Arrivals = t.Entities[:0], t.Arrivals[:0]
	for _, column := range t.Columns {
		column.Truncate(0)
	}
	if t.seats > keptLobbySeats {
		t.resize(0)
		t.Arrivals = nil
	}
}
