bool play();

int main() {
    return play() ? 0 : 1;
}
