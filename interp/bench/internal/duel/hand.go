package duel

// harmByRoll is the harm table, as one byte for each roll from 0 to 12.
const harmByRoll = "\x00\x00\x01\x01\x01\x01\x02\x02\x02\x02\x04\x04\x04"

func (c *cup) blow(toHit, die, plus int) int {
	natural := c.roll(20)
	if natural == 1 || natural < 20 && natural+toHit < 20 {
		return 0
	}
	return int(harmByRoll[c.roll(die)+plus])
}

func byHand() (Sampler, error) {
	c := &cup{}
	return c.sampler(func() (bool, error) {
		hero, foe := health, health
		for {
			foe -= c.blow(10, 10, 2)
			if foe <= 0 {
				return true, nil
			}
			hero -= c.blow(11, 12, 0)
			hero -= c.blow(11, 12, 0)
			if hero <= 0 {
				return false, nil
			}
		}
	}), nil
}
