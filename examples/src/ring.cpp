// A template used at several types, and an atomic counter.
namespace demo {

template <typename T, int N> struct Ring {
    T items[N];
    unsigned head;

    [[gnu::noinline]] void push(T item) { items[__atomic_fetch_add(&head, 1, __ATOMIC_ACQ_REL) % N] = item; }

    [[gnu::noinline]] T total() const {
        T sum = 0;
        for (T item : items) sum += item;
        return sum;
    }
};

template struct Ring<int, 64>;
template struct Ring<unsigned, 64>;
template struct Ring<double, 24>;

}
