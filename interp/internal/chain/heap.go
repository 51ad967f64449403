package chain

// minHeap is a priority queue. container/heap would box every key.
type minHeap []int64

func (h *minHeap) push(key int64) {
	keys := append(*h, key)
	i := len(keys) - 1
	for ; i > 0 && keys[(i-1)/2] > key; i = (i - 1) / 2 {
		keys[i] = keys[(i-1)/2]
	}
	keys[i], *h = key, keys
}

func (h *minHeap) pop() int64 {
	keys, n := *h, len(*h)-1
	least, key, i := keys[0], keys[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && keys[child+1] < keys[child] {
			child++
		}
		if key <= keys[child] {
			break
		}
		keys[i] = keys[child]
	}
	keys[i], *h = key, keys[:n]
	return least
}
