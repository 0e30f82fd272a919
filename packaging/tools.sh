# Shared by the scripts of this project, which set $root: finds the JDK and Maven, builds, and starts Java.
target=$root/packaging/target

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Sets JAVA_HOME.
find_jdk() {
  if is_jdk_25 "${JAVA_HOME-}"; then return; fi
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || on_path=
  for jdk in "${on_path%/bin/javac}" "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* \
    ${FURROW_JDK_FOLDERS-/usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/* /opt/java/*
      /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home}; do
    if is_jdk_25 "$jdk"; then
      export JAVA_HOME="$jdk"
      return
    fi
  done
  cat >&2 <<'END'
furrow: JDK 25 was not found in JAVA_HOME, on the PATH or in the usual folders. Install it with one of:
  sudo apt install openjdk-25-jdk          Debian 13, Ubuntu
  sudo dnf install java-25-openjdk-devel   Fedora
  brew install --cask temurin@25           macOS
or unpack one from https://adoptium.net and set JAVA_HOME to its folder.
END
  exit 1
}

maven() {
  if ! command -v mvn >/dev/null; then
    cat >&2 <<'END'
furrow: Maven, which builds Furrow, was not found on the PATH. Install it with one of:
  sudo apt install maven   Debian, Ubuntu
  sudo dnf install maven   Fedora
  brew install maven       macOS
END
    exit 1
  fi
  (cd "$root" && mvn -B -Dstyle.color=never "$@")
}

# run_java command|window ARGUMENT...: replaces this shell by Java.
run_java() {
  prepare "$1"
  cache=$target/$1.aot
  shift
  set -f
  exec "$JAVA_HOME/bin/java" "@$root/packaging/jvm.options" -Xlog:disable "-XX:AOTCache=$cache" ${FURROW_JAVA_OPTS-} \
    -cp "$target/lib/furrow-app.jar" "$@"
}

is_built() {
  [ -f "$target/built" ] && [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main \
    "$root"/packaging/*.* "$JAVA_HOME/release" -newer "$target/built" | head -n 1)" ]
}

# prepare command|window: builds what is out of date, and the start-up cache for that use.
# Each use has its own, because Java loads every class of a cache as it starts.
prepare() {
  if is_built && [ -f "$target/$1.aot" ]; then return; fi
  mkdir -p "$target"
  (
    # Two first starts at once must not build over each other.
    if command -v flock >/dev/null; then flock 9; fi
    is_built || build
    if [ ! -f "$target/$1.aot" ]; then
      echo "furrow: making later starts faster. This happens once after a build." >&2
      # With an empty cache Furrow only starts more slowly.
      train "$JAVA_HOME" "$target/lib" "$target/unfinished.aot" "$1" || : >"$target/unfinished.aot"
      mv "$target/unfinished.aot" "$target/$1.aot"
    fi
  ) 9>"$target/build.lock" </dev/null
}

build() {
  echo "furrow: building. The first time, Maven downloads the libraries." >&2
  rm -rf "$target/built" "$target/lib" "$target"/*.aot
  touch "$target/building"
  if ! (maven -q -Dquick -Dmaven.test.skip package) >"$target/build.log" 2>&1; then
    cat "$target/build.log" >&2
    exit 1
  fi
  mv "$target/building" "$target/built"
}

# train JAVA_HOME JAR_FOLDER CACHE command|window: records the classes and the hot code of a typical start.
train() {
  rm -rf "$target/trial"
  mkdir -p "$target/trial"
  # Adapters are machine code, which another processor may not be able to run.
  FURROW_HOME="$target/trial" "$1/bin/java" "@$root/packaging/jvm.options" "-XX:AOTCacheOutput=$3" \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -Dglass.platform=headless -Dprism.order=sw \
    -cp "$2/furrow-app.jar" furrow.app.Training "$root/engine/src/main/resources/furrow/engine/rehearsal.fq" \
    "$target/trial" "$4" >"$target/trial.log" 2>&1 && rm -rf "$target/trial"
}
