Name:           topopipe
Version:        0.1.0
Release:        1%{?dist}
Summary:        Topology for Slurm and Kubernetes, and cabling faults
License:        LicenseRef-topopipe
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc make pkgconfig(hwloc) pkgconfig(libxml-2.0) pkgconfig(yaml-0.1)
BuildRequires:  pkgconfig(jansson) libcsv-devel pkgconfig(libcgraph)
Requires:       bash >= 4.4 coreutils gawk grep jq >= 1.6 sed util-linux
Recommends:     infiniband-diags
Suggests:       graphviz lldpd

%description
Small filters that turn what InfiniBand, Omni-Path, Ethernet and NVLink say of
themselves into one line-oriented graph, and that graph into Slurm's topology
files, labels for Kubernetes, cabling faults, distances and pictures.

%prep
%setup -q

%build
%set_build_flags
%make_build

%install
%make_install PREFIX=%{_prefix}

%files
%doc README.md CHANGELOG.md
%{_bindir}/*
%{_datadir}/topopipe/
%{_datadir}/bash-completion/completions/*
%{_mandir}/man[157]/*
